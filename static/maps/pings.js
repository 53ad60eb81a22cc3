// What other people point at and measure.
import { announce, board, isInView, spotOf, viewport, viewSize, worded, world } from "./view.js";

const SHOWN_MS = 4000;
// Tells this page's own ruler from the others', when it comes back.
export const PAGE = Math.floor(Math.random() * 1e9);

const hand = document.getElementById("hand");
const rulers = new Map(); // by name

export function inWords(across, down) {
  const squares = +Math.hypot(across, down).toFixed(1);
  const length = squares.toLocaleString(document.documentElement.lang);
  return squares === 1 ? board.dataset.oneSquare : worded(board.dataset.squares, { length });
}

function add(parent, tag, attributes, text = "") {
  const element = parent.appendChild(document.createElementNS(hand.namespaceURI, tag));
  for (const name in attributes) element.setAttribute(name, attributes[name]);
  element.textContent = text;
  if (parent === hand) setTimeout(() => element.remove(), SHOWN_MS);
  return element;
}

// While the place is out of view, a label at the nearest edge points towards it.
function pointFromTheEdge(place, by) {
  const label = Object.assign(document.createElement("b"), { className: "far-ping", textContent: by });
  const aim = () => {
    const [spot, size] = [spotOf(place), viewSize()];
    const [x, y] = spot.map((value, axis) => Math.min(Math.max((100 * value) / size[axis], 0), 100));
    const bearing = Math.atan2(spot[1] - size[1] / 2, spot[0] - size[0] / 2);
    label.style.cssText = `left: ${x}%; top: ${y}%; translate: ${-x}% ${-y}%; --bearing: ${bearing}rad`;
    label.hidden = isInView(place);
  };
  aim();
  viewport.append(label);
  world.addEventListener("viewchange", aim, { signal: AbortSignal.timeout(SHOWN_MS) });
  setTimeout(() => label.remove(), SHOWN_MS);
}

document.addEventListener("bearpit:ephemeral", ({ detail: { name, x, y, by, from_x, from_y, page } }) => {
  if (name === "ping") {
    const ping = add(hand, "g", { class: "ping", transform: `translate(${x} ${y}) scale(.02)` });
    add(ping, "circle", { r: 36 });
    add(ping, "text", { y: -48 }, by);
    pointFromTheEdge([x, y], by);
    announce(worded(board.dataset.ping, { name: by, column: Math.ceil(x), row: Math.ceil(y) }));
  } else if (name === "ruler" && page !== PAGE) {
    const ruler = add(hand, "g", { class: "ruler" });
    const words = `${by}: ${inWords(x - from_x, y - from_y)}`;
    add(ruler, "path", { d: `M${from_x} ${from_y} ${x} ${y}` });
    add(ruler, "text", { transform: `translate(${x} ${y - 0.5}) scale(.02)` }, words);
    rulers.get(by)?.remove();
    rulers.set(by, ruler);
  }
});
