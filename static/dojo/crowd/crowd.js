// Cheering, hiding the stands, and dropping from the log what a steward has removed.
import { pass } from "../../rooms/line.js";

const HIDDEN = "bearpit-stands-hidden";

function throwPetal(button) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const { left, top, width } = button.getBoundingClientRect();
  const petal = document.createElement("span");
  petal.className = `paw petal wears-${button.dataset.colour}`;
  petal.style.left = `${left + Math.random() * (width - 24)}px`;
  petal.style.top = `${top}px`;
  petal.addEventListener("animationend", () => petal.remove());
  document.body.append(petal);
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest("button.cheer");
  if (!button) return;
  pass("cheer", { side: Number(button.dataset.side), duel: button.parentElement.dataset.duel });
  throwPetal(button);
});

const totals = new Map(); // a cheer button's id -> the total that it last showed

function showOthersCheering() {
  for (const button of document.querySelectorAll("button.cheer")) {
    const total = Number(button.querySelector(".total").textContent);
    if (total > totals.get(button.id) && !document.hidden && stands?.open) throwPetal(button);
    totals.set(button.id, total);
  }
}

function dropStruckLines() {
  const struck = document.getElementById("struck");
  for (const place of struck?.dataset.places.split(" ") ?? []) {
    const entry = document.querySelector(`#log .entry.chat[data-place="${place}"]`);
    if (!entry) continue;
    entry.className = "entry ruling";
    entry.querySelector("p").textContent = struck.textContent;
  }
}

document.addEventListener("htmx:ws:after:message:incoming", () => {
  showOthersCheering();
  dropStruckLines();
});

const stands = document.getElementById("stands");
if (stands) {
  // A browser that blocks storage throws, and then the choice lasts only as long as the page.
  try {
    stands.open = !localStorage.getItem(HIDDEN);
    stands.addEventListener("toggle", () => localStorage.setItem(HIDDEN, stands.open ? "" : "yes"));
  } catch {}
}
