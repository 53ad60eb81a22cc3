// The socket: remembers the page's place in the log, answers heartbeats, and mends itself.
const NO_SEAT = 4403;
const SUSPICIOUS_FAILURES = 3;
const line = document.getElementById("line");
const plug = line.firstElementChild.outerHTML;
const patience = 2.5 * Number(line.dataset.heartbeat);
let lastHeard = Date.now();
let socket = null;
let failures = 0;
let hasNews = false;
let cameWith = document.getElementById("came-with").dataset.digests;

function send(text) {
  if (socket?.readyState === WebSocket.OPEN) socket.send(text);
}

// For things that are gone in a moment: there is no answer, and none is sent while the line is down.
export function pass(name, data = {}) {
  send(JSON.stringify({ ...data, name }));
}

// If no socket has ever got through, though requests do, something on the way is dropping them.
async function lost() {
  line.dataset.state = "lost";
  if (socket || "blocked" in line.dataset || ++failures < SUSPICIOUS_FAILURES) return;
  const health = await fetch(line.dataset.health).catch(() => null);
  line.toggleAttribute("data-blocked", Boolean(health?.ok) && !socket);
}

function reconnect() {
  if (line.dataset.state === "removed") return;
  lastHeard = Date.now();
  lost();
  // Closing a dead socket waits for a goodbye that never comes; a new element gets a new one at once.
  htmx.swap({ sourceElement: line, target: line.firstElementChild, swap: "outerHTML", text: plug });
}

// Wall-clock time, because timers stand still while a phone sleeps.
function checkPulse() {
  if (Date.now() - lastHeard > patience) reconnect();
}

line.addEventListener("htmx:ws:before:connection", ({ detail: { connection } }) => {
  const url = new URL(connection.url);
  url.searchParams.set("place", line.dataset.place);
  url.searchParams.set("has", cameWith);
  url.searchParams.set("lang", document.documentElement.lang);
  connection.url = url.href;
});

line.addEventListener("htmx:ws:before:message:incoming", ({ detail: { connection, message } }) => {
  const frame = JSON.parse(message.data);
  lastHeard = Date.now();
  socket = connection.socket;
  if (frame.ephemeral) {
    for (const detail of frame.ephemeral) document.dispatchEvent(new CustomEvent("bearpit:ephemeral", { detail }));
  } else if (frame.beat) {
    if (frame.beat === line.dataset.place) send(message.data);
    else reconnect();
  } else {
    cameWith = "";
    hasNews ||= Boolean(frame.content);
    line.dataset.place = frame.place;
    line.dataset.state = "live";
    delete line.dataset.blocked;
  }
});

line.addEventListener("htmx:ws:after:message:incoming", () => {
  if (hasNews) document.dispatchEvent(new Event("bearpit:frame"));
  hasNews = false;
});

line.addEventListener("htmx:ws:close", ({ detail: { code } }) => {
  if (code !== NO_SEAT) return lost();
  line.dataset.state = "removed";
  // No frame will come to take back what the page was being asked to do.
  for (const marker of document.querySelectorAll("[data-alert]")) marker.removeAttribute("data-alert");
  document.getElementById("turn")?.replaceChildren();
  document.dispatchEvent(new Event("bearpit:removed"));
});

setInterval(checkPulse, 1000);
document.addEventListener("visibilitychange", checkPulse);
addEventListener("offline", reconnect);
addEventListener("online", reconnect);
addEventListener("pageshow", (event) => event.persisted && reconnect());
