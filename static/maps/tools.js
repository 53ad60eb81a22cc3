// Every tool but Move: each follows one stroke of the pointer or the cursor, shows it, and sends it at the end.
import { pass } from "../rooms/line.js";
import { inWords, PAGE } from "./pings.js";
import { announce, board, holdStill, inSquares, map, send, tool, viewport, world } from "./view.js";

const MOST_POINTS = 400;
const POINT_SPACING = 0.12;
const RELAY_MS = 60;

const trace = document.getElementById("trace");
const length = document.getElementById("length");
const option = (name) => document.getElementById("map-form").elements[name]?.value;
let stroke = null;
let relaying = null;

const ends = (points) => [points[0], points.at(-1)];
export const onGrid = (step, shift) => (point) =>
  point.map((value, axis) => Math.round((value - map.offset[axis] - shift) / step) * step + map.offset[axis] + shift);

// The cursor stands in the middle of a square, and means all of it.
function boxOf(points, byKeys) {
  const span = (axis) => ends(points).map((end) => end[axis]).sort((a, b) => a - b);
  const [[left, right], [top, bottom]] = [0, 1].map(span).map(([low, high]) => (byKeys ? [low - 0.5, high + 0.5] : [low, high]));
  return [[left, top], [right, top], [right, bottom], [left, bottom], [left, top]];
}

function relay([[from_x, from_y], [x, y]], done) {
  clearTimeout(relaying);
  relaying = null;
  if (x !== from_x || y !== from_y) pass("ruler", { from_x, from_y, x, y, done, page: PAGE });
}

// For each tool: the look of its trace, the shape that a stroke makes, and what to do with that shape.
// One with no look needs only a point.
const TOOLS = {
  ping: () => ({ shape: () => [], finish: (_, [[x, y]]) => pass("ping", { x, y }) }),
  ruler: () => ({ look: "ruler", shape: (points) => ends(points).map(onGrid(1, 0.5)), finish: (line) => relay(line, true), stays: true }),
  draw: () =>
    option("ink")
      ? { look: `stroke ${option("ink")}`, finish: (points) => send("draw", { points: [...points, points.at(-1)], ink: option("ink") }) }
      : { look: "rubber", finish: (points) => send("erase", { points }) },
  fog: () =>
    option("lift") !== undefined && {
      look: option("box") ? "box" : "brush",
      shape: option("box") ? boxOf : undefined,
      finish: (points) => send("fog", { points, lift: option("lift"), box: option("box") }),
    },
  walls: () =>
    option("line") === "remove"
      ? { look: "rubber", finish: (points) => send("remove-walls", { points }) }
      : {
          look: "wall",
          shape: (points) => ends(points).map(onGrid(0.5, 0)),
          finish: (points) => send("add-wall", { points, sort: option("line") }),
        },
  place: () => ({
    shape: () => [],
    finish: (_, [point]) => send(option("art") ? "add-prop" : "way-in", { points: [point], art: option("art") }),
  }),
};

const shapeOf = ({ use, points, box }) => (use.shape ? use.shape(points, !box) : points);

function showTrace() {
  const shape = shapeOf(stroke);
  trace.setAttribute("class", stroke.use.look ?? "");
  trace.setAttribute("d", shape.length ? `M${[...shape, shape.at(-1)].flat().join(" ")}` : "");
  if (stroke.use.look !== "ruler") return;
  const [[fromX, fromY], [x, y]] = shape;
  const measuring = stroke;
  relaying ??= setTimeout(() => relay(shapeOf(measuring)), RELAY_MS);
  length.textContent = inWords(x - fromX, y - fromY);
  if (!stroke.box) announce(length.textContent);
  length.setAttribute("transform", `translate(${x} ${y - 0.5}) scale(.02)`);
}

function clearTrace() {
  trace.removeAttribute("d");
  length.textContent = "";
}

function letGo() {
  stroke = null;
  holdStill(false);
}

function begin(point, pointer = {}) {
  const use = TOOLS[tool()]?.();
  if (!use) return;
  stroke = { use, points: [point], ...pointer };
  showTrace();
}

export function extend([x, y]) {
  if (!stroke) return;
  const [lastX, lastY] = stroke.points.at(-1);
  if (Math.hypot(x - lastX, y - lastY) < POINT_SPACING) return;
  if (stroke.points.length === MOST_POINTS - 1) stroke.points = stroke.points.filter((_, index) => index % 2 === 0);
  stroke.points.push([x, y]);
  showTrace();
}

async function finish() {
  const finished = stroke;
  letGo();
  await finished.use.finish?.(shapeOf(finished), finished.points);
  if (!stroke && !finished.use.stays) clearTrace();
}

// Whether there was a stroke to give up.
export function giveUp() {
  const wasUnderWay = Boolean(stroke);
  if (stroke) letGo();
  clearTrace();
  return wasUnderWay;
}

// By keyboard, one press begins a stroke and the next ends it.
export function pressAt(point) {
  if (stroke) return finish();
  clearTrace();
  begin(point);
  if (stroke?.use.look) announce(board.dataset.begun);
  else if (stroke) finish();
}

viewport.addEventListener("pointerdown", (event) => {
  if (giveUp() || event.button) return; // a second finger: it is a pinch
  const box = world.getBoundingClientRect();
  begin(inSquares(event, box), { box, pointerId: event.pointerId });
  if (stroke) holdStill(true);
}, true);

addEventListener("pointermove", (event) => stroke?.pointerId === event.pointerId && extend(inSquares(event, stroke.box)));
addEventListener("pointerup", (event) => stroke?.pointerId === event.pointerId && finish());
addEventListener("pointercancel", () => stroke && giveUp());

viewport.addEventListener("dblclick", (event) => {
  const [x, y] = inSquares(event);
  if (tool() === "move" && !event.target.closest(".token, .door")) pass("ping", { x, y });
});

board.addEventListener("change", giveUp);
board.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-send]");
  if (button && (!button.dataset.confirm || confirm(button.dataset.confirm))) {
    send(button.dataset.send, { [button.name]: button.value });
  }
});
