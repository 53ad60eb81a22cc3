// Lining up a grid: the fields, the lines over the picture and a dragged box all follow one another.
const MOST_LINES = 1000;
const SMALLEST_BOX = 12; // on the screen; anything less was a tap
const MOST_ZOOM = 16;
const SNAP = 0.12; // of a square
const NUDGES = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const GROWTH = { "+": 0.1, "=": 0.1, "-": -0.1 };

const form = document.getElementById("grid");
const { square, square_height: tall, grid_x: shiftX, grid_y: shiftY, across, down: downward, boxed } = form.elements;
const table = document.getElementById("light-table");
const picture = table.querySelector("svg");
const { width, height } = picture.viewBox.baseVal;
let zoom = 1;
let drag = null;
let box = null;

const rounded = (value, places = 3) => Number(value.toFixed(places));
const within = (value, size) => ((value % size) + size) % size;

const heightOf = (size) => tall.valueAsNumber || size;

function* lines(shift, size, extent) {
  for (let at = within(Number(shift.value), size); at <= extent; at += size) yield at;
}

function draw() {
  const size = square.valueAsNumber;
  if (!(Math.min(size, heightOf(size)) >= Math.max(width, height) / MOST_LINES)) return;
  const upright = [...lines(shiftX, size, width)].map((x) => `M${x} 0V${height}`);
  const level = [...lines(shiftY, heightOf(size), height)].map((y) => `M0 ${y}H${width}`);
  for (const path of picture.querySelectorAll(".lines")) path.setAttribute("d", [...upright, ...level].join(""));
  if (document.activeElement !== across) across.value = rounded(width / size, 2);
  if (document.activeElement !== downward) downward.value = rounded(height / heightOf(size), 2);
  const count = form.querySelector("output");
  count.value = count.dataset.words.replace("COLUMNS", rounded(width / size, 1)).replace("ROWS", rounded(height / heightOf(size), 1));
}

function setGrid(size, x, y) {
  square.value = rounded(size, 4);
  shiftX.value = rounded(within(x, size), 1);
  shiftY.value = rounded(within(y, heightOf(size)), 1);
  draw();
}

// The count is for the box's longer side, so a strip of squares will do as well as a block.
function fitToBox() {
  const count = boxed.valueAsNumber;
  if (!box || !(count >= 1)) return;
  const [from, to] = box;
  const size = Math.max(Math.abs(to.x - from.x), Math.abs(to.y - from.y)) / count;
  tall.value = "";
  // A finger is rough, and most maps are a whole number of squares: take such a grid if the box lies on it.
  const miss = (whole) => Math.max(...[from.x, from.y, to.x, to.y, height].map((at) => Math.abs(at / whole - Math.round(at / whole))));
  const wholes = [-1, 0, 1].map((more) => width / Math.max(1, Math.round(width / size) + more));
  const [best] = wholes.filter((whole) => Math.abs(size / whole - 1) * count < 2 * SNAP).sort((a, b) => miss(a) - miss(b));
  if (best && miss(best) < SNAP) setGrid(best, 0, 0);
  else setGrid(size, from.x, from.y);
}

function setBox(corners) {
  box = corners;
  const outline = box ? `M${box[0].x} ${box[0].y}H${box[1].x}V${box[1].y}H${box[0].x}Z` : "";
  document.getElementById("measured").setAttribute("d", outline);
}

const onPicture = ({ clientX, clientY }) => new DOMPoint(clientX, clientY).matrixTransform(picture.getScreenCTM().inverse());

picture.addEventListener("pointerdown", (event) => {
  if (!event.isPrimary || event.button) return;
  picture.setPointerCapture(event.pointerId);
  drag = { start: event, from: onPicture(event), left: table.scrollLeft, top: table.scrollTop };
});

picture.addEventListener("pointermove", (event) => {
  if (!drag || !event.isPrimary) return;
  const [right, down] = [event.clientX - drag.start.clientX, event.clientY - drag.start.clientY];
  if (document.querySelector("[name=drag]:checked").value === "pan") return table.scrollTo(drag.left - right, drag.top - down);
  if (Math.hypot(right, down) < SMALLEST_BOX) return;
  setBox([drag.from, onPicture(event)]);
  fitToBox();
});

picture.addEventListener("lostpointercapture", () => (drag = null));

table.addEventListener("keydown", (event) => {
  if (!(event.key in NUDGES || event.key in GROWTH) || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  const [right, down] = (NUDGES[event.key] ?? [0, 0]).map((step) => step * (event.shiftKey ? 10 : 1));
  const size = Math.max(1, Number(square.value) + (GROWTH[event.key] ?? 0));
  setBox(null);
  setGrid(size, Number(shiftX.value) + right, Number(shiftY.value) + down);
});

form.addEventListener("input", ({ target }) => {
  if (target === boxed) return fitToBox();
  if (target === across && across.valueAsNumber > 0) square.value = rounded(width / across.valueAsNumber, 4);
  if (target === downward && downward.valueAsNumber > 0) tall.value = rounded(height / downward.valueAsNumber, 4);
  if (target.name === "backing") table.dataset.backing = target.value;
  setBox(null);
  draw();
});

for (const button of document.querySelectorAll("[data-zoom]")) {
  button.addEventListener("click", () => {
    const x = (table.scrollLeft + table.clientWidth / 2) / table.scrollWidth;
    const y = (table.scrollTop + table.clientHeight / 2) / table.scrollHeight;
    zoom = Math.min(MOST_ZOOM, Math.max(1, zoom * button.dataset.zoom));
    picture.style.setProperty("--zoom", zoom);
    table.scrollTo(x * table.scrollWidth - table.clientWidth / 2, y * table.scrollHeight - table.clientHeight / 2);
  });
}

picture.style.setProperty("--shape", width / height);
draw();
