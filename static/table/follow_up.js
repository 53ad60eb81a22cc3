// The effects that a GM is offered after a roll can be waved away. The next roll brings a new offer.
const box = document.getElementById("follow_up");
let folded = null;

box?.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-folds]")) return;
  folded = box.firstElementChild.id;
  box.firstElementChild.classList.add("folded");
  document.getElementById("turn").focus();
});

document.addEventListener("htmx:after:swap", () => {
  if (box?.firstElementChild?.id === folded) box.firstElementChild.classList.add("folded");
});
