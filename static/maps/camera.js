// Frames a fight and follows the action, until the view is moved by hand.
import * as view from "./view.js";

const { board, myToken, placeOf, show, viewSize, wholePx, world } = view;
const CLOSE_UP_PX = 44; // a square that a finger can hit
const LEGIBLE_PX = 28;
const MARGIN = 0.4; // in squares

let shot = null; // gives the size of a square and the place to look at; null once steered by hand
let owed = false;
let glides = false;
let size = viewSize();
let places = new Map(); // of characters' tokens

const follow = () => document.getElementById("map-follow") ?? {};
const isFighting = () => "fighting" in document.body.dataset;
const isShown = (token) => token?.isConnected && token.getBBox().width;
const characters = (selector = "") => [...world.querySelectorAll(`[data-full]${selector}`)];
const whole = () => [wholePx(), view.extent().map((all) => all / 2)];

// As close as shows them all, with no more of the dark beyond the map than need be.
function around(tokens, closest = Math.max(CLOSE_UP_PX, Math.min(...viewSize()) / 7)) {
  const shown = tokens.filter(isShown);
  if (!shown.length) return whole();
  const spans = [0, 1].map((axis) => {
    const edges = (side) => shown.map((token) => placeOf(token)[axis] + side * (token.dataset.size / 2 + MARGIN));
    return [Math.min(...edges(-1)), Math.max(...edges(1))];
  });
  const fitting = spans.map(([low, high], axis) => viewSize()[axis] / (high - low));
  const pixels = Math.max(wholePx(), Math.min(closest, ...fitting));
  const middle = spans.map(([low, high], axis) => {
    const all = view.extent()[axis];
    const half = Math.min(viewSize()[axis] / pixels, all) / 2;
    return Math.min(Math.max((low + high) / 2, half), all - half);
  });
  return [pixels, middle];
}

const fighters = () => around(characters(":not(.out)"));
const opening = () => (isFighting() ? fighters() : around([myToken()], CLOSE_UP_PX));

// In the next frame, when all of a message's tokens have come, and never under a finger or a menu.
function catchUp() {
  requestAnimationFrame(() => {
    const isBusy = view.isPressed() || (glides && !document.getElementById("token-menu").hidden);
    if (!owed || !shot || isBusy || !view.map.key || !viewSize()[1]) return;
    owed = false;
    show(...shot(), undefined, glides);
  });
}

function take(wanted, glide = true) {
  [shot, glides, owed] = [wanted, glide, true];
  catchUp();
}

function resume(glide) {
  follow().checked = true;
  take(opening, glide);
}

function keepUpWith(tokens) {
  const isMissed = (token) => isShown(token) && !view.isInView(placeOf(token), token.dataset.size);
  if (!follow().checked || (owed && shot === opening) || !tokens.some(isMissed)) return;
  take(() => {
    const everyone = around([...tokens, ...characters(":not(.out)")]);
    return everyone[0] >= LEGIBLE_PX ? everyone : around(tokens, Math.max(CLOSE_UP_PX, view.squarePx()));
  });
}

function noticeMoves() {
  const moved = characters().filter((token) => places.get(token.id) !== token.dataset.at);
  places = new Map(characters().map((token) => [token.id, token.dataset.at]));
  // Between fights, a player isn't taken away from their own token.
  keepUpWith(moved.filter((token) => isFighting() || token === (myToken() || token)));
}

document.addEventListener("htmx:after:swap", noticeMoves);
document.addEventListener("bearpit:fight", () => resume(true));
document.addEventListener("bearpit:beat", ({ detail }) => keepUpWith([detail.who, detail.whom].map(view.tokenOf)));
for (const ending of ["pointerup", "pointercancel", "keyup", "click"]) addEventListener(ending, catchUp);

board.addEventListener("change", ({ target }) => target === follow() && (target.checked ? resume(true) : take(null)));
world.addEventListener("mapchange", ({ detail: isNew }) => isNew && resume(false));
world.addEventListener("steered", ({ detail }) => {
  follow().checked = false;
  take(detail === "fit" ? whole : null);
});

new ResizeObserver(() => {
  const middle = view.placeAt(size.map((side) => side / 2));
  size = viewSize();
  if (shot) take(shot, false);
  else if (!view.isPressed()) show(view.squarePx(), middle);
}).observe(view.viewport);

resume(false);
noticeMoves();
