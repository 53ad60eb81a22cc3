// Says when the room waits for you: in the tab's title and, if asked to, with a chime and a notification.
// A panel marks what waits with data-alert, whose value names the prompt. The element's text is the message.
import { startWorker } from "../site/standalone.js";
import { isAwake, tone, wake } from "./synth.js";

const KEPT_AS = "bearpit-alerts";
const PROMPTS_KEPT = 30;
const bell = document.getElementById("bell");
const boxes = document.getElementById("alerts").elements;
const title = document.title;
const canNotify = "Notification" in window && "serviceWorker" in navigator && isSecureContext;
let kept = { sound: false, notify: false, told: [] };
let worker = null;
let wasWaiting = false;

// Every tab shares one record. Where storage is refused, it lasts as long as the page.
function keep(changes) {
  try {
    Object.assign(kept, JSON.parse(localStorage.getItem(KEPT_AS)), changes);
    if (changes) localStorage.setItem(KEPT_AS, JSON.stringify(kept));
  } catch {
    Object.assign(kept, changes);
  }
}

const chime = () => [659, 988].forEach((pitch, nth) => tone(nth * 0.14, 0.6, pitch));
const notifies = () => kept.notify && canNotify && Notification.permission === "granted";
const wordsOf = (marker) => marker.textContent.trim();
const promptOf = (marker) => `${location.pathname} ${marker.dataset.alert} ${wordsOf(marker)}`;

// Android shows a notification only through a service worker.
async function notify(words) {
  const options = { body: title, tag: location.pathname, renotify: true, data: location.href, icon: bell.dataset.icon };
  await (await worker)?.showNotification(words, options);
}

async function withdraw(filter) {
  for (const notification of (await (await worker)?.getNotifications(filter)) ?? []) notification.close();
}

function tell(markers) {
  keep();
  const fresh = markers.filter((marker) => !kept.told.includes(promptOf(marker)));
  if (!fresh.length) return;
  if (kept.sound || kept.notify) keep({ told: [...kept.told, ...fresh.map(promptOf)].slice(-PROMPTS_KEPT) });
  const away = !document.hasFocus();
  // Somebody who is answering one prompt after another needs no chime between them.
  if (kept.sound && isAwake() && (away || !wasWaiting)) chime();
  if (away && notifies()) notify(wordsOf(fresh[0]));
}

function look() {
  const markers = [...document.querySelectorAll("[data-alert]")];
  const waiting = markers.length > 0;
  const wanted = waiting ? `● ${wordsOf(markers[0])} · ${title}` : title;
  if (document.title !== wanted) document.title = wanted;
  if (waiting) tell(markers);
  else if (wasWaiting) withdraw({ tag: location.pathname });
  wasWaiting = waiting;
}

function showChoices() {
  keep();
  boxes.sound.checked = kept.sound;
  boxes.notify.checked = notifies();
  boxes.notify.disabled = !canNotify;
  bell.classList.toggle("on", kept.sound || notifies());
  const hindrance = canNotify ? Notification.permission : isSecureContext ? "missing" : "insecure";
  for (const note of document.querySelectorAll("[data-hindrance]")) note.hidden = note.dataset.hindrance !== hindrance;
  if (notifies()) worker ??= startWorker().catch(() => null);
}

boxes.sound.addEventListener("change", () => {
  keep({ sound: boxes.sound.checked });
  showChoices();
  if (kept.sound) wake().then(chime);
});
boxes.notify.addEventListener("change", async () => {
  keep({ notify: boxes.notify.checked && (await Notification.requestPermission()) === "granted" });
  showChoices();
});
for (const touch of ["click", "keydown"]) document.addEventListener(touch, () => kept.sound && wake());
addEventListener("storage", showChoices);
addEventListener("focus", () => withdraw());
document.addEventListener("htmx:after:swap", look);
document.addEventListener("bearpit:removed", look);
document.addEventListener("bearpit:alert", look);

showChoices();
if (kept.sound) wake();
look();
