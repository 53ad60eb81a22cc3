// Dragging tokens, moving them by keyboard, following other people's drags, and opening doors.
import { pass } from "../rooms/line.js";
import { closeMenu, openMenu } from "./menu.js";
import { holdStill, inSquares, isGm, keepInView, map, myToken, placeOf, send, shownAt, stepOf, TAP_PX, tool, viewport, world } from "./view.js";

const RELAY_MS = 60;
const KEYS_SETTLE_MS = 450;
const LET_GO_MS = 1500;

let drag = null;
let held = null; // { id, at }: where this page has a token that the server doesn't yet
let stepping = null; // { token, timer }: one that the arrow keys are moving
let relayed = 0;
const followed = new Map(); // token id -> timer

const keyOf = (token) => token.id.replace("token-", "");
const mayMove = (token) => isGm || token === myToken();
const draw = (token, [x, y]) => token.setAttribute("transform", `translate(${x} ${y})`);

// The server snaps too, and has the last word; this only saves the token a visible hop.
function snapped(token, place) {
  return place.map((value, axis) => {
    const first = (map.offset[axis] + token.dataset.size / 2) % 1;
    const last = Math.max(0, Math.floor([map.columns, map.rows][axis] - first));
    return first + Math.min(Math.max(Math.round(value - first), 0), last);
  });
}

function hold(token, at) {
  held = { id: token.id, at };
  draw(token, at);
  if (performance.now() - relayed < RELAY_MS) return;
  relayed = performance.now();
  pass("drag", { token: keyOf(token), x: +at[0].toFixed(2), y: +at[1].toFixed(2) });
}

function putBack(id) {
  const token = document.getElementById(id);
  if (token && held?.id !== id) draw(token, placeOf(token));
}

async function drop(token) {
  const dropped = (held = { id: token.id, at: snapped(token, held.at) });
  draw(token, dropped.at);
  const done = await send("move-token", { token: keyOf(token), points: [dropped.at] });
  if (held === dropped) held = null;
  // Its frame may be just behind the answer.
  if (done) return void setTimeout(putBack, LET_GO_MS, token.id);
  putBack(token.id);
  if (token.matches(":focus-visible")) keepInView(token);
}

export function choose(element) {
  if (!element.matches(".door")) return openMenu(element);
  send("door", { points: [placeOf(element)], closed: element.matches(".open") ? "on" : "" });
}

viewport.addEventListener("pointerdown", (event) => {
  closeMenu();
  if (drag) return cancel();
  const element = event.target.closest(".token, .door");
  if (!element || event.button || tool() !== "move") return;
  const moves = element.matches(".token") && mayMove(element);
  // Measured once: the map stays still during a drag, and measuring again would force a layout each frame.
  const box = world.getBoundingClientRect();
  const grip = inSquares(event, box).map((value, axis) => value - placeOf(element)[axis]);
  drag = { element, moves, box, grip, start: event, moved: false };
  holdStill(moves);
}, true);

addEventListener("pointermove", (event) => {
  if (drag?.start.pointerId !== event.pointerId) return;
  drag.moved ||= Math.hypot(event.clientX - drag.start.clientX, event.clientY - drag.start.clientY) > TAP_PX;
  if (!drag.moved || !drag.moves) return;
  // Captured, the pointer no longer has to be tested against every token as it moves.
  if (!viewport.hasPointerCapture(event.pointerId)) viewport.setPointerCapture(event.pointerId);
  drag.element.parentNode.classList.add("in-hand");
  hold(drag.element, inSquares(event, drag.box).map((value, axis) => value - drag.grip[axis]));
});

addEventListener("pointerup", (event) => {
  if (drag?.start.pointerId !== event.pointerId) return;
  const { element, moves, moved } = drag;
  letGo();
  if (!moved) choose(element);
  else if (moves) drop(element);
});

function letGo() {
  world.querySelector(".in-hand")?.classList.remove("in-hand");
  drag = null;
  holdStill(false);
}

function cancel() {
  if (!drag) return;
  const { id } = drag.element;
  held = null;
  letGo();
  putBack(id);
}
addEventListener("pointercancel", cancel);

viewport.addEventListener("keydown", (event) => {
  const element = event.target.closest(".token, .door");
  if (!element) return;
  const step = stepOf(event);
  if (event.key === "Enter" || event.key === " ") choose(element);
  else if (step && element.matches(".token") && mayMove(element)) {
    hold(element, snapped(element, shownAt(element).map((value, axis) => value + step[axis])));
    keepInView(element);
    clearTimeout(stepping?.timer);
    stepping = { token: element, timer: setTimeout(stopStepping, KEYS_SETTLE_MS) };
  } else return;
  event.preventDefault();
});

function stopStepping() {
  clearTimeout(stepping?.timer);
  if (stepping && held?.id === stepping.token.id) drop(stepping.token);
  stepping = null;
}
viewport.addEventListener("focusout", stopStepping);

viewport.addEventListener("focusin", ({ target }) => target.matches(":focus-visible:is(.token, .door)") && keepInView(target));

document.addEventListener("bearpit:ephemeral", ({ detail: { name, token: key, x, y } }) => {
  const token = name === "drag" && document.getElementById(`token-${key}`);
  if (!token || held?.id === token.id) return;
  draw(token, [x, y]);
  clearTimeout(followed.get(token.id));
  followed.set(token.id, setTimeout(putBack, LET_GO_MS, token.id));
});

// A frame redraws every token of a layer where the server has it, the one in hand too.
document.addEventListener("htmx:after:swap", () => {
  const token = held && document.getElementById(held.id);
  if (token) draw(token, held.at);
});
