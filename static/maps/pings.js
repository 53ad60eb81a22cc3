import { announce, board, worded } from "./view.js";

const SVG = "http://www.w3.org/2000/svg";
const PING_MS = 2400;

const hand = document.getElementById("hand");

document.addEventListener("bearpit:ephemeral", ({ detail: { name, x, y, by } }) => {
  if (name !== "ping") return;
  const ping = hand.appendChild(document.createElementNS(SVG, "g"));
  ping.setAttribute("class", "ping");
  ping.setAttribute("transform", `translate(${x} ${y}) scale(.02)`);
  ping.appendChild(document.createElementNS(SVG, "circle")).setAttribute("r", 36);
  const label = ping.appendChild(document.createElementNS(SVG, "text"));
  label.setAttribute("y", -48);
  label.textContent = by;
  announce(worded(board.dataset.ping, { name: by, column: Math.ceil(x), row: Math.ceil(y) }));
  setTimeout(() => ping.remove(), PING_MS);
});
