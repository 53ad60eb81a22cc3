// A control never turns into another under the focus or a finger. When somebody else's move changes a box of
// controls, the focus steps back to the box, and taps fall on nothing for as long as it takes to notice.
const NOTICING_MS = 500;
const OWN_MOVE_MS = 2000;
const HINT_MS = 5000;

const turn = document.getElementById("turn");
const hint = document.getElementById("hint");
const boxes = [...document.querySelectorAll("[data-steady]"), document.getElementById("drawer-body")];
const meanings = new Map(); // a box -> what each of its buttons did
const timers = new Map();
let pressedAt = -OWN_MOVE_MS;
let focused = null;
let steppedBack = false;

function meaningOf(button) {
  const source = button.closest("[hx-post], [hx-get]");
  const fields = [...(button.form?.querySelectorAll("[type=hidden]:not([name=prompt])") ?? [])];
  const address = source?.getAttribute("hx-post") ?? source?.getAttribute("hx-get");
  return [address ?? button.id, button.name && button.value, ...fields.map((field) => field.value)].join(" ");
}

const buttonsIn = (box) => new Map([...box.querySelectorAll("button:enabled")].map((one) => [one, meaningOf(one)]));
const remember = () => boxes.map((box) => meanings.set(box, buttonsIn(box)));

const isRefereed = () => turn.querySelector(".refereed") !== null;

function settle(box) {
  box.classList.add("settling");
  clearTimeout(timers.get(box));
  timers.set(
    box,
    setTimeout(() => {
      box.classList.remove("settling");
      if (box !== turn || !isRefereed()) return;
      // With no GM the story waits on the usual choice, so the focus returns to it once it has been seen.
      steppedBack = false;
      offerTheUsualMove();
    }, NOTICING_MS),
  );
}

// Somebody who is typing, or has gone elsewhere on the page, keeps their place.
function offerTheUsualMove() {
  const usual = turn.querySelector(".yours, .refereed") && turn.querySelector(".best");
  if (!usual) steppedBack = false;
  // A drawer that has just closed keeps the focus for a moment, if the button that had it before is gone.
  const isFree = document.activeElement.matches("body, #turn, #drawer:not([open]) *");
  if (!isFree || matchMedia("(pointer: coarse)").matches) return;
  if (usual && !steppedBack) usual.focus({ preventScroll: true });
  else if (focused && !focused.getClientRects().length) turn.focus({ preventScroll: true });
}

document.addEventListener("htmx:after:swap", () => {
  const isOwnMove = performance.now() - pressedAt < OWN_MOVE_MS;
  for (const box of boxes) {
    const before = meanings.get(box);
    const now = buttonsIn(box);
    if (!before.size || `${[...before.values()]}` === `${[...now.values()]}`) continue;
    if (box === turn) pressedAt = -OWN_MOVE_MS;
    if (!isOwnMove) settle(box);
    if (!before.has(focused) || before.get(focused) === now.get(focused)) continue;
    if (![document.body, box, focused].includes(document.activeElement)) continue;
    if (isOwnMove && box !== turn && now.has(focused)) continue;
    steppedBack = !isOwnMove;
    box.focus({ preventScroll: true });
  }
  remember();
  offerTheUsualMove();
});

document.addEventListener("focusin", ({ target }) => {
  focused = target;
});
document.addEventListener("click", remember); // a tap may have changed the target
document.addEventListener("htmx:before:request", ({ target }) => {
  if (boxes.some((box) => box.contains(target)) && target.closest("[hx-post]")) pressedAt = performance.now();
});
// Enter that is held down would go on to press the next move too. On an item or a tick, it would press
// the form's first button, and give the item away.
document.addEventListener("keydown", (event) => {
  const isStray = event.target.matches(event.repeat ? "button, input" : "[type=radio], [type=checkbox]");
  if (event.key === "Enter" && isStray) event.preventDefault();
});
document.getElementById("drawer").addEventListener("close", () => {
  remember();
  setTimeout(offerTheUsualMove);
});

export function showHint(words, duration = HINT_MS) {
  hint.textContent = words;
  clearTimeout(timers.get(hint));
  timers.set(
    hint,
    setTimeout(() => hint.replaceChildren(), duration),
  );
}

// A second press of Undo that comes too soon is dropped, like any double click. Here it may have been meant.
addEventListener(
  "click",
  ({ target, detail }) => {
    if (!target.closest("#undo-last") || !(detail > 1 || target.closest(".htmx-request"))) return;
    showHint(hint.dataset.undo);
  },
  true,
);

remember();
offerTheUsualMove();
