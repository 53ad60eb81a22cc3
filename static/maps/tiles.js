// Fetches the pieces of the picture that are in view, at the size that suits the screen.
import { map, viewport, world } from "./view.js";

const SETTLE_MS = 120;
const MOST_DEVICE_PIXELS = 2;
const UNEXPLORED = 0;
const EXPLORED = 1;

const holder = document.getElementById("tiles");
const laid = new Map(); // "level/x/y" -> img
let picture = null;
let timer = null;

// A piece changes when any full-size piece inside it does. With no fog there are no versions.
function versionOf(level, x, y, versions) {
  if (!versions) return EXPLORED;
  const across = Math.ceil(map.data.width / map.data.side);
  const inside = versions.filter((_, index) => (index % across) >> level === x && (index / across) >> level === y);
  if (inside.every((version) => version === inside[0]) && inside[0] <= EXPLORED) return inside[0];
  return 2 + inside.reduce((sum, version) => (sum * 31 + version) % 2 ** 32, 0);
}

function* inView(level, everything) {
  const { width, height, side } = map.data;
  const box = world.getBoundingClientRect();
  const view = viewport.getBoundingClientRect();
  const span = side << level;
  const [wide, tall] = [(span * box.width) / width, (span * box.height) / height];
  for (let y = 0; y * span < height; y++) {
    for (let x = 0; x * span < width; x++) {
      const [left, top] = [box.left + x * wide, box.top + y * tall];
      const shows = left < view.right && left + wide > view.left && top < view.bottom && top + tall > view.top;
      if (shows || everything) yield [x, y];
    }
  }
}

function lay(level, x, y, version) {
  const { width, height, side } = map.data;
  const name = `${level}/${x}/${y}`;
  const span = side << level;
  if (!laid.has(name)) {
    const img = Object.assign(document.createElement("img"), { alt: "", draggable: false, hidden: true });
    Object.assign(img.style, {
      left: `${(100 * x * span) / width}%`,
      top: `${(100 * y * span) / height}%`,
      width: `${(100 * Math.min(span, width - x * span)) / width}%`,
      height: `${(100 * Math.min(span, height - y * span)) / height}%`,
      zIndex: map.data.top - level,
    });
    img.onload = () => (img.hidden = false);
    // Asked for again at the next change of view or fog.
    img.onerror = () => ((img.hidden = true), img.removeAttribute("src"));
    laid.set(name, holder.appendChild(img));
  }
  const address = `/maps/${map.key}/tiles/${picture}/${name}?v=${version}`;
  if (laid.get(name).getAttribute("src") !== address) laid.get(name).src = address;
  return name;
}

function refresh() {
  timer = null;
  const wanted = new Set();
  if (map.key && picture) {
    const top = Number(map.data.top);
    const pixels = world.getBoundingClientRect().width * Math.min(devicePixelRatio, MOST_DEVICE_PIXELS);
    const fitting = Math.max(0, Math.min(top, Math.floor(Math.log2(map.data.width / pixels) + 0.3)));
    const versions = map.data.versions ? map.data.versions.split(" ").map(Number) : null;
    // The one coarse piece always lies underneath, so that panning never shows a hole.
    for (const level of new Set([top, fitting])) {
      for (const [x, y] of inView(level, level === top)) {
        const version = versionOf(level, x, y, versions);
        if (version !== UNEXPLORED) wanted.add(lay(level, x, y, version));
      }
    }
  }
  for (const [name, img] of laid) if (!wanted.has(name)) laid.delete(name), img.remove();
}

function refreshSoon() {
  timer ??= setTimeout(refresh, SETTLE_MS);
}

function follow() {
  holder.dataset.backing = map.data.backing ?? "";
  if (picture !== map.data.picture) {
    picture = map.data.picture;
    laid.clear();
    holder.replaceChildren();
  }
  refreshSoon();
}

world.addEventListener("mapchange", follow);
world.addEventListener("viewchange", refreshSoon);
world.addEventListener("transitionend", refreshSoon);
new ResizeObserver(refreshSoon).observe(viewport);
follow();
