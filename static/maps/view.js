// The map's frame: what it is, how it is panned and zoomed, and how to ask the server for a change.
export const SQUARE_PX = 64;
const MOST_ZOOM = 4;
const ZOOM_STEP = 0.45;
export const TAP_PX = 8;
const STRIDE = 5; // squares, with Shift held
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export const board = document.getElementById("board");
export const viewport = document.getElementById("viewport");
export const world = document.getElementById("world");
export const isGm = "gm" in board.dataset;
export const map = { key: null, columns: 1, rows: 1, offset: [0, 0], data: {} };
const ground = document.getElementById("ground");
let pixels = SQUARE_PX; // across a square
let corner = [0, 0]; // of the map, in the frame
let still = false;

export const tool = () => document.getElementById("map-form")?.elements.tool.value;
export const myToken = () => tokenOf(document.getElementById("mine").textContent);
export const placeOf = (element) => element.dataset.at.split(" ").map(Number);
// A move that this page has just made is drawn before its frame comes.
export const shownAt = (element) => element.getAttribute("transform")?.match(/-?[\d.]+/g).map(Number) ?? placeOf(element);
export const tokenOf = (who) => who && world.querySelector(`.token[data-who="${who}"]`);
export const isPlainKey = ({ ctrlKey, metaKey, altKey }) => !(ctrlKey || metaKey || altKey);
export const stepOf = (event) => isPlainKey(event) && ARROWS[event.key]?.map((step) => step * (event.shiftKey ? STRIDE : 1));

// A translated sentence with its {placeholders} filled in.
export const worded = (sentence, values) => sentence.replace(/\{(\w+)\}/g, (_, name) => values[name]);

// For screen readers.
export function announce(text) {
  document.getElementById("map-news").textContent = text;
}

export function inSquares({ clientX, clientY }, box = world.getBoundingClientRect()) {
  return [((clientX - box.left) / box.width) * map.columns, ((clientY - box.top) / box.height) * map.rows];
}

// Through htmx, so that it is retried, happens once, and shows its refusal like any other action.
export function send(action, values) {
  const source = board.appendChild(Object.assign(document.createElement("i"), { hidden: true }));
  const sent = { map: map.key, ...values };
  if (values.points) sent.points = values.points.flat().map((number) => +number.toFixed(2)).join(" ");
  let done = false;
  source.addEventListener("bearpit:done", () => (done = true));
  return htmx
    .ajax("POST", `${board.dataset.do}${action}/`, { source, values: sent, swap: "none" })
    .then(() => (source.remove(), done));
}

export const extent = () => [map.columns, map.rows];
export const viewSize = () => [viewport.clientWidth, viewport.clientHeight];
export const squarePx = () => pixels;
export const wholePx = () => Math.min(viewport.clientWidth / map.columns, viewport.clientHeight / map.rows);

const middle = () => viewSize().map((side) => side / 2);

// Where a place on the map is in the frame, or will be when a glide ends. And the reverse.
export const spotOf = (place) => place.map((value, axis) => corner[axis] + value * pixels);
export const placeAt = (spot) => spot.map((value, axis) => (value - corner[axis]) / pixels);

// Puts a place at a spot, with squares of so many pixels.
export function show(wanted, place, spot = middle(), glide = false) {
  pixels = Math.min(Math.max(wanted, wholePx() / 3), Math.max(MOST_ZOOM * SQUARE_PX, wholePx()));
  corner = spot.map((value, axis) => value - place[axis] * pixels);
  world.style.transition = glide ? "transform 0.45s ease-in-out" : "none";
  world.style.transform = `translate(${corner[0]}px, ${corner[1]}px) scale(${pixels / SQUARE_PX})`;
  world.dispatchEvent(new Event("viewchange"));
}

// Tells the camera.
const byHand = (detail) => world.dispatchEvent(new CustomEvent("steered", { detail }));

function readMap() {
  const svg = ground.firstElementChild;
  if (!svg) return void (map.key = null);
  const { width: columns, height: rows } = svg.viewBox.baseVal;
  const isNew = map.key !== svg.dataset.map || map.columns !== columns || map.rows !== rows;
  const offset = svg.dataset.offset.split(" ").map(Number);
  Object.assign(map, { key: svg.dataset.map, columns, rows, offset, data: { ...svg.dataset } });
  world.style.width = `${columns * SQUARE_PX}px`;
  world.style.height = `${rows * SQUARE_PX}px`;
  document.getElementById("hand").setAttribute("viewBox", `0 0 ${columns} ${rows}`);
  world.dispatchEvent(new CustomEvent("mapchange", { detail: isNew }));
}

// Whoever takes a press for a tool or a token calls this; a second finger still pinches.
export function holdStill(wanted) {
  still = wanted;
}

export const isInView = (place, squares = 0) =>
  spotOf(place).every((spot, axis) => Math.min(spot, viewSize()[axis] - spot) >= (squares * squarePx()) / 2 - 1);

// For the keyboard, whose cursor or token must not walk out of the frame.
export function keepInView(element) {
  const place = shownAt(element);
  if (isInView(place, squarePx() > wholePx() + 1 ? 1 : 0)) return;
  show(squarePx(), place);
  byHand();
}

function zoomBy(step, spot = middle()) {
  byHand();
  show(pixels * Math.exp(step), placeAt(spot), spot);
}

function zoom(how) {
  if (how === "large") board.classList.toggle("large");
  else if (how === "fit") byHand(how);
  else zoomBy(how === "in" ? ZOOM_STEP : -ZOOM_STEP);
}

function inFrame({ clientX, clientY }) {
  const { left, top } = viewport.getBoundingClientRect();
  return [clientX - left, clientY - top];
}

// One finger pans and two pinch: the place that they came down on stays between them.
const fingers = new Map();
let grip = null;
export const isPressed = () => fingers.size > 0;

function span() {
  const [a, b = a] = [...fingers.values()].map(inFrame);
  return { spot: a.map((value, axis) => (value + b[axis]) / 2), gap: Math.hypot(a[0] - b[0], a[1] - b[1]) || 1 };
}

function takeGrip() {
  const { spot, gap } = span();
  grip = { from: spot, place: placeAt(spot), perPixel: pixels / gap };
}

viewport.addEventListener("pointerdown", (event) => {
  if (event.button === 2) return;
  if (event.isPrimary) fingers.clear();
  fingers.set(event.pointerId, event);
  // A glide stops where it has got to, or the map would slide from under the finger.
  if (world.getAnimations().length) {
    const { left, top, width } = world.getBoundingClientRect();
    show(width / map.columns, [0, 0], inFrame({ clientX: left, clientY: top }));
  }
  takeGrip();
}, true);

addEventListener("pointermove", (event) => {
  if (!fingers.has(event.pointerId)) return;
  fingers.set(event.pointerId, event);
  const alone = fingers.size === 1;
  if (alone && still) return;
  const { spot, gap } = span();
  if (alone && grip.from && Math.hypot(spot[0] - grip.from[0], spot[1] - grip.from[1]) <= TAP_PX) return;
  grip.from = null;
  byHand();
  show(grip.perPixel * gap, grip.place, spot);
});

for (const ending of ["pointerup", "pointercancel"]) {
  addEventListener(ending, (event) => fingers.delete(event.pointerId) && fingers.size && takeGrip());
}

viewport.addEventListener("wheel", (event) => {
  event.preventDefault();
  zoomBy((-Math.sign(event.deltaY || event.deltaX) * ZOOM_STEP) / 3, inFrame(event));
}, { passive: false });
// Focusing a token that is out of view would scroll the frame out from under the pan.
viewport.addEventListener("scroll", () => viewport.scrollTo(0, 0));

viewport.addEventListener("keydown", (event) => {
  if (!isPlainKey(event) || !"+=-".includes(event.key)) return;
  zoom(event.key === "-" ? "out" : "in");
  event.preventDefault();
});

board.addEventListener("click", ({ target }) => target.dataset.zoom && zoom(target.dataset.zoom));
board.addEventListener("keydown", ({ key }) => key === "Escape" && board.matches(".large") && zoom("large"));

new MutationObserver(readMap).observe(ground, { childList: true, subtree: true, attributes: true });
readMap();
