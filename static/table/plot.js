const shown = () => [...document.querySelectorAll("[data-pops-up]")];
let known = new Set(shown().map((button) => button.id));

// A handout opens when the GM shows it, unless that would interrupt typing or another drawer.
document.addEventListener("htmx:after:swap", () => {
  const fresh = shown().find((button) => !known.has(button.id));
  known = new Set(shown().map((button) => button.id));
  if (!document.querySelector("dialog[open]") && !document.activeElement.matches("input:not([type=radio]), textarea")) {
    fresh?.click();
  }
});

// The script is long, and what a button starts may be a screen away.
document.addEventListener("submit", ({ target }) => {
  if (!target.dataset.thenShow) return;
  const panel = document.getElementById(target.dataset.thenShow);
  panel.scrollIntoView({ block: "start" });
  panel.focus({ preventScroll: true });
});

// A player's own tests make way for a new scene.
const sceneId = () => document.querySelector("#scene .scene")?.id;
let lastScene = sceneId();
document.addEventListener("htmx:after:swap", () => {
  if (sceneId() !== lastScene) document.querySelector("#turn-tests:not(:focus-within)")?.removeAttribute("open");
  lastScene = sceneId();
});

// The story folds away when a fight starts, and opens again after. In between it is the reader's to fold.
new MutationObserver((changes) => {
  for (const { target } of changes) target.open = target.dataset.folded === "no";
}).observe(document.getElementById("scene"), { subtree: true, attributeFilter: ["data-folded"] });
