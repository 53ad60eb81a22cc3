// The map's frame: what it is, how it is panned and zoomed, and how to ask the server for a change.
const SQUARE_PX = 64;
const MOST_ZOOM = 4;
const ZOOM_STEP = 0.45;
const TRAY_PX = 50;
const CLOSE_UP_PX = 44; // a square that a finger can hit
const STRIDE = 5; // squares, with Shift held
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

export const board = document.getElementById("board");
export const viewport = document.getElementById("viewport");
export const world = document.getElementById("world");
export const isGm = "gm" in board.dataset;
export const map = { key: null, columns: 1, rows: 1, offset: [0, 0], data: {} };
const ground = document.getElementById("ground");
let panzoom = null;
let wholeAt = null; // the scale that shows all of the map

export const tool = () => document.getElementById("map-form")?.elements.tool.value;
export const myToken = () => world.querySelector(`.agent[data-who="${document.getElementById("mine").textContent}"]`);
export const placeOf = (element) => element.dataset.at.split(" ").map(Number);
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

const clearHeight = () => viewport.clientHeight - TRAY_PX;
const fitScale = () => Math.min(viewport.clientWidth / map.columns, clearHeight() / map.rows) / SQUARE_PX;

// The pan that puts a place on the map at a spot in the frame. Panzoom scales about the map's middle.
function framing(scale, place, spot = [viewport.clientWidth / 2, clearHeight() / 2]) {
  return [map.columns, map.rows].map(
    (extent, axis) => (spot[axis] - (extent * SQUARE_PX) / 2) / scale - (place[axis] - extent / 2) * SQUARE_PX,
  );
}

function show(scale, place, spot) {
  panzoom.zoom(scale, { animate: false });
  panzoom.pan(...framing(panzoom.getScale(), place, spot), { animate: false, force: true });
}

const middle = () => [map.columns / 2, map.rows / 2];

function frameAfresh() {
  world.style.width = `${map.columns * SQUARE_PX}px`;
  world.style.height = `${map.rows * SQUARE_PX}px`;
  document.getElementById("hand").setAttribute("viewBox", `0 0 ${map.columns} ${map.rows}`);
  // A player starts close enough to their own token to drag it; everyone else sees the whole map.
  const mine = myToken();
  const closeUp = mine && fitScale() * SQUARE_PX < CLOSE_UP_PX;
  const startScale = closeUp ? CLOSE_UP_PX / SQUARE_PX : fitScale();
  const [startX, startY] = framing(startScale, closeUp ? placeOf(mine) : middle());
  wholeAt = fitScale();
  panzoom?.destroy();
  panzoom = Panzoom(world, {
    canvas: true, cursor: "", minScale: fitScale() / 3, maxScale: MOST_ZOOM,
    startScale, startX, startY, handleStartEvent() {},
  });
}

function readMap() {
  const svg = ground.firstElementChild;
  if (!svg) return void (map.key = null);
  const { width: columns, height: rows } = svg.viewBox.baseVal;
  const isNew = map.key !== svg.dataset.map || map.columns !== columns || map.rows !== rows;
  const offset = svg.dataset.offset.split(" ").map(Number);
  Object.assign(map, { key: svg.dataset.map, columns, rows, offset, data: { ...svg.dataset } });
  if (isNew) frameAfresh();
  world.dispatchEvent(new Event("mapchange"));
}

// Whoever takes a press for a tool or a token calls this; a second finger still pinches.
export function holdStill(still) {
  panzoom.setOptions({ disablePan: still });
}

export function keepInView(element) {
  const box = element.getBoundingClientRect();
  const view = viewport.getBoundingClientRect();
  const [left, top, right, bottom] = [box.left - view.left, box.top - view.top, view.right - box.right, view.bottom - TRAY_PX - box.bottom];
  const fitsAlready = panzoom.getScale() <= fitScale() && Math.min(left, top, right, bottom) > -box.width;
  if (Math.min(left, top, right, bottom) >= 0 || fitsAlready) return;
  show(panzoom.getScale(), inSquares({ clientX: box.left + box.width / 2, clientY: box.top + box.height / 2 }));
}

function zoom(how) {
  if (how === "large") board.classList.toggle("large");
  if (how === "fit" || how === "large") return show(fitScale(), middle());
  const view = viewport.getBoundingClientRect();
  const centre = { clientX: view.left + view.width / 2, clientY: view.top + view.height / 2 };
  panzoom.zoomToPoint(panzoom.getScale() * Math.exp(how === "in" ? ZOOM_STEP : -ZOOM_STEP), centre);
}

// Panzoom's own pinch adds to the scale, and drifts off the fingers when both move in one frame.
const fingers = new Map();
let pinch = null;

function span() {
  const [a, b] = fingers.values();
  const between = { clientX: (a.clientX + b.clientX) / 2, clientY: (a.clientY + b.clientY) / 2 };
  return { between, gap: Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY) || 1 };
}

viewport.addEventListener("pointerdown", (event) => {
  if (event.isPrimary) fingers.clear();
  if (fingers.set(event.pointerId, event).size !== 2) return;
  pinch = { perPixel: panzoom.getScale() / span().gap, place: inSquares(span().between), view: viewport.getBoundingClientRect() };
}, true);

addEventListener("pointermove", (event) => {
  if (!fingers.has(event.pointerId)) return;
  fingers.set(event.pointerId, event);
  if (!pinch) return;
  event.stopPropagation();
  const { between, gap } = span();
  show(pinch.perPixel * gap, pinch.place, [between.clientX - pinch.view.left, between.clientY - pinch.view.top]);
}, true);

for (const ending of ["pointerup", "pointercancel"]) {
  addEventListener(ending, (event) => fingers.delete(event.pointerId) && (pinch = null));
}

viewport.addEventListener("wheel", (event) => panzoom.zoomWithWheel(event, { step: ZOOM_STEP }), { passive: false });
// Focusing a token that is out of view would scroll the frame out from under the pan.
viewport.addEventListener("scroll", () => viewport.scrollTo(0, 0));

viewport.addEventListener("keydown", (event) => {
  if (!isPlainKey(event) || !"+=-".includes(event.key)) return;
  zoom(event.key === "-" ? "out" : "in");
  event.preventDefault();
});

board.addEventListener("click", ({ target }) => target.dataset.zoom && zoom(target.dataset.zoom));
board.addEventListener("keydown", ({ key }) => key === "Escape" && board.matches(".large") && zoom("large"));

// As when a phone is turned: a map that was all in view stays so.
new ResizeObserver(() => {
  if (!map.key || !viewport.clientWidth) return;
  const wasWhole = Math.abs(panzoom.getScale() / wholeAt - 1) < 0.01;
  wholeAt = fitScale();
  panzoom.setOptions({ minScale: wholeAt / 3 });
  if (wasWhole) show(wholeAt, middle());
}).observe(viewport);

new MutationObserver(readMap).observe(ground, { childList: true, subtree: true, attributes: true });
readMap();
