// When a frame takes away the button that had the focus, the focus stays in its panel. A panel may name its
// usual choice, as in data-keeps-focus=".best", and then hands the focus on to that whenever it has one.
let panel = null;

function settle() {
  if (!panel || ![document.body, panel].includes(document.activeElement)) return;
  const usual = panel.dataset.keepsFocus && panel.querySelector(panel.dataset.keepsFocus);
  (usual || panel).focus({ preventScroll: true });
}

document.addEventListener("focusin", ({ target }) => {
  panel = target.closest("[data-keeps-focus]");
  settle();
});

document.addEventListener("htmx:after:swap", settle);
