// Hears a summons on a page outside the dojo's rooms. Such a page may have no htmx, or a room of its own.
import "./summons.js";

const NO_SEAT = 4403;
const RETRY_MS = 3000;
const SILENCE_MS = 25_000;
const box = document.getElementById("summons");
const title = document.title;
let socket = null;
let lastHeard = 0;

function show(content) {
  const frame = document.createElement("template");
  frame.innerHTML = content;
  const panel = frame.content.querySelector("[hx-target='#summons']");
  if (!panel) return;
  box.replaceChildren(...panel.childNodes);
  const words = box.querySelector("[data-alert]")?.textContent;
  // A room's page has alerts of its own, with a chime.
  if (document.getElementById("bell")) document.dispatchEvent(new Event("bearpit:alert"));
  else document.title = words ? `● ${words} · ${title}` : title;
}

function connect() {
  socket?.close();
  lastHeard = Date.now();
  const address = `${location.origin.replace("http", "ws")}${box.dataset.socket}`;
  const own = new WebSocket(`${address}?lang=${document.documentElement.lang}`);
  socket = own;
  own.addEventListener("message", ({ data }) => {
    const frame = JSON.parse(data);
    lastHeard = Date.now();
    if (frame.beat && own.readyState === WebSocket.OPEN) own.send(data);
    else if (frame.content) show(frame.content);
  });
  own.addEventListener("close", ({ code }) => {
    if (own !== socket) return;
    lastHeard = code === NO_SEAT ? Number.POSITIVE_INFINITY : Date.now() - SILENCE_MS + RETRY_MS;
  });
}

// Wall-clock time, because timers stand still while a phone sleeps.
setInterval(() => Date.now() - lastHeard > SILENCE_MS && connect(), 1000);
addEventListener("pageshow", (event) => event.persisted && connect());
connect();
