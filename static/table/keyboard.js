// The focus goes to the turn when it has nowhere else to be, so that the usual choice is a Tab or two away.
const turn = document.getElementById("turn");
let last = null;

function rescue() {
  const gone = last && !(last.isConnected && last.getClientRects().length);
  const summoned = !last && turn.querySelector(".banner.yours") && !matchMedia("(pointer: coarse)").matches;
  if (document.activeElement === document.body && (gone || summoned)) turn.focus({ preventScroll: true });
}

rescue();
document.addEventListener("focusin", ({ target }) => (last = target));
// Later, so that the panel which had the focus gets the first chance to keep it.
document.addEventListener("htmx:after:swap", () => setTimeout(rescue));
document.getElementById("drawer").addEventListener("close", () => setTimeout(rescue));
