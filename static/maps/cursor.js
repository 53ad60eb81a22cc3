// The keyboard's stand-in for a pointer: a cursor that steps over the grid while the map has the focus.
import { pass } from "../rooms/line.js";
import { choose } from "./tokens.js";
import { extend, giveUp, onGrid, pressAt } from "./tools.js";
import { announce, board, inSquares, isPlainKey, keepInView, map, myToken, shownAt, stepOf, tool, viewport, worded, world } from "./view.js";

const DOOR_REACH = 1.6; // in squares

const cursor = document.getElementById("cursor");
let place = null;
let placedOn = null; // the map's key
let taken = null; // the token last taken up: the next of a stack comes after it

const distanceTo = (element) => Math.hypot(...shownAt(element).map((value, axis) => value - place[axis]));
const nearestFirst = (selector) => [...world.querySelectorAll(selector)].sort((a, b) => distanceTo(a) - distanceTo(b));
const tokensHere = () => nearestFirst(".token").filter((token) => distanceTo(token) < token.dataset.size * 0.71 && token.getBBox().width);
const doorNearby = () => nearestFirst(".door").find((door) => distanceTo(door) < DOOR_REACH);

// Walls go along the edges of squares, as well as through their middles.
const pace = () => (tool() === "walls" ? 0.5 : 1);

function goTo(wanted) {
  const margin = pace() === 1 ? 0.01 : 0;
  const inside = wanted.map((value, axis) => Math.min(Math.max(value, margin), [map.columns, map.rows][axis] - margin));
  [place, placedOn] = [onGrid(pace(), 0.5)(inside), map.key];
  cursor.setAttribute("transform", `translate(${place.join(" ")})`);
}

function startingPlace() {
  if (myToken()) return shownAt(myToken());
  const view = viewport.getBoundingClientRect();
  return inSquares({ clientX: view.left + view.width / 2, clientY: view.top + view.height / 2 });
}

function stepBy(step) {
  goTo(place.map((value, axis) => value + step[axis] * pace()));
  keepInView(cursor);
  const [column, row] = place.map(Math.ceil);
  const found = [...tokensHere(), doorNearby()].map((element) => element?.getAttribute("aria-label"));
  announce([worded(board.dataset.place, { column, row }), ...found].filter(Boolean).join(" "));
  extend(place);
}

function useTool() {
  if (tool() !== "move") return pressAt(place);
  const here = tokensHere();
  taken = here[here.indexOf(taken) + 1] ?? here[0];
  if (taken) taken.focus({ preventScroll: true });
  else swingDoor();
}

function swingDoor() {
  if (doorNearby()) choose(doorNearby());
}

function pickTool(number) {
  const radio = document.getElementById("map-form").elements.tool[number - 1];
  if (!radio) return;
  radio.checked = true;
  radio.dispatchEvent(new Event("change", { bubbles: true }));
  announce(radio.labels[0].textContent);
  viewport.focus();
}

// By the key's place too, for layouts that have no Latin letters.
const isLetter = ({ key, code }, letter) => (/^[a-z]$/i.test(key) ? key.toUpperCase() : code.replace("Key", "")) === letter;

viewport.addEventListener("keydown", (event) => {
  if (!isPlainKey(event)) return;
  const onTheMap = event.target === viewport;
  goTo(!onTheMap ? shownAt(event.target) : placedOn === map.key ? place : startingPlace());
  if (/^Digit[1-9]$/.test(event.code)) pickTool(event.code.at(-1));
  else if (isLetter(event, "P")) pass("ping", { x: place[0], y: place[1] });
  else if (isLetter(event, "D")) swingDoor();
  else if (event.key === "Escape" && (giveUp() || !onTheMap)) event.stopPropagation(), viewport.focus();
  else if (onTheMap && stepOf(event)) stepBy(stepOf(event));
  else if (onTheMap && (event.key === "Enter" || event.key === " ")) useTool();
  else return;
  event.preventDefault();
});

viewport.addEventListener("focus", () => goTo(placedOn === map.key ? place : startingPlace()));
