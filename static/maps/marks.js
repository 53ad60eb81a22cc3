// After each frame, marks tokens with their wounds, turns and marks, and fans out those that share a square.
import { board, placeOf, SQUARE_PX, worded, world } from "./view.js";

const MOST_SIGNS = 4;

// Setting even the same value again would cost a layout.
function set(element, name, value) {
  if (element.getAttribute(name) !== value) element.setAttribute(name, value);
}

function write(element, words) {
  if (element.textContent !== words) element.textContent = words;
}

function mark(token, points) {
  const [left, toAct, { name, full, who }] = [Number.parseInt(points, 10), points.endsWith("*"), token.dataset];
  // From the character's tile, so that the server sends them once.
  const marks = [...(document.getElementById(`marks-${who}`)?.querySelectorAll("i:not(.to-act, .away)") ?? [])];
  const labels = marks.filter((one) => one.matches(".custom")).map((one) => one.textContent);
  const words = [
    name,
    full > 0 ? worded(board.dataset.left, { left, full }) : left === 0 && board.dataset.out,
    toAct && board.dataset.toAct,
    ...marks.map((one) => one.textContent),
  ];
  set(token, "aria-label", words.filter(Boolean).join(", "));
  set(token.querySelector(".lost"), "stroke-dasharray", `0 ${left || 0} ${full}`);
  write(token.querySelector(".left"), full > 0 ? `${left}` : "");
  write(
    token.querySelector(".signs"),
    [...new Set(marks.map((one) => one.dataset.sign))].slice(0, MOST_SIGNS).join(" "),
  );
  write(
    token.querySelector(".labels"),
    labels.length > 1 ? `${labels.at(-1)} +${labels.length - 1}` : (labels[0] ?? ""),
  );
  token.classList.toggle("to-act", toAct);
  token.classList.toggle("hurt", left < full);
  token.classList.toggle("out", left === 0);
  token.classList.toggle(
    "fled",
    marks.some((one) => one.matches(".fled")),
  );
}

// Round a circle, overlapping a little. A small token lies on a big one, and the standing on the fallen.
function fanOut(token, index, { length }) {
  const { size } = token.dataset;
  const sine = Math.sin(Math.PI / length);
  const [scale, radius] = length > 1 ? [(1.3 * sine) / (1 + sine), (0.5 * size) / (1 + sine)] : [1, 0];
  const angle = Math.PI * (1.25 + (2 * index) / length);
  const shift = `${radius * Math.cos(angle)} ${radius * Math.sin(angle)}`;
  set(token.firstElementChild, "transform", `translate(${shift}) scale(${(scale * size) / 100})`);
  const [x, y] = placeOf(token).map((value) => value * SQUARE_PX);
  const zIndex = 21 - 3 * size + (token.matches(".prop") ? 0 : token.matches(".out") ? 1 : 2);
  Object.assign(token.parentNode.style, { zIndex, transformOrigin: `${x}px ${y}px` });
}

function markAll() {
  const points = document.getElementById("tokenpoints").textContent.split(" ");
  for (const token of world.querySelectorAll("[data-full]")) mark(token, points.shift() ?? "");
  const shown = board.querySelector("#players-eyes:checked") ? ".token:not(.unknown)" : ".token";
  const stacks = {};
  for (const token of world.querySelectorAll(shown)) {
    const square = `${token.dataset.at} ${token.dataset.size}`;
    stacks[square] = [...(stacks[square] ?? []), token];
  }
  for (const stack of Object.values(stacks)) stack.forEach(fanOut);
}

document.addEventListener("htmx:after:swap", markAll);
board.addEventListener("change", markAll);
markAll();
