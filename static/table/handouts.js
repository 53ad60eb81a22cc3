// A handout opens when the GM shows it, or as soon as that would interrupt neither typing nor another drawer.
const drawer = document.getElementById("drawer");
const isTv = document.body.matches(".tv");
const shown = () => [...document.querySelectorAll("[data-pops-up]")];
let known = new Set(shown().map((button) => button.id));

function openTheNext() {
  const fresh = shown().filter((button) => !known.has(button.id));
  const { activeElement } = document;
  const isTyping = activeElement.matches("textarea, input:not([type])") && activeElement.value;
  if (fresh.length && (isTyping || (drawer.open && !isTv))) return;
  known = new Set(shown().map((button) => button.id));
  fresh.at(-1)?.click();
}

if (!document.body.matches(".overlay")) {
  document.addEventListener("htmx:after:swap", openTheNext);
  document.addEventListener("htmx:finally:request", openTheNext);
  drawer.addEventListener("close", openTheNext);
}

// One that is open is fetched again when its button says that it has been edited.
const buttons = () => [...document.querySelectorAll("[data-edition]")];
const editionsNow = () => new Map(buttons().map(({ dataset }) => [dataset.handout, dataset.edition]));
let editions = editionsNow();

document.addEventListener("htmx:after:swap", () => {
  const open = drawer.querySelector("[data-handout]")?.dataset.handout;
  const before = editions.get(open);
  editions = editionsNow();
  if (!before || before === editions.get(open)) return;
  buttons()
    .find(({ dataset }) => dataset.handout === open)
    ?.click();
});

// Nobody can close it on a TV, so the next roll or scene does.
if (isTv) {
  for (const name of ["bearpit:beat", "bearpit:scene"]) document.addEventListener(name, () => drawer.close());
}
