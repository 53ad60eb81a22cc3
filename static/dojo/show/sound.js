// The ring's sounds. There are none until the button is pressed, or an address ends in ?sound.
import { hiss, isAwake, tone, wake } from "../../rooms/synth.js";

const KEPT_AS = "dojo-sound";
const button = document.getElementById("sound");
const ring = document.getElementById("ring");
let wanted = false;

const rattle = () => [0, 0.06, 0.1].forEach((after) => hiss(after, 0.03, 2600, 2600, 0.7));
const clack = () => [900, 1370].forEach((pitch) => tone(0.2, 0.08, pitch));
const gong = (after = 0) => [110, 167, 243, 331].forEach((pitch, nth) => tone(after, 2.6, pitch, pitch * 0.99, 0.5 / (nth + 1)));
const thud = (seconds) => [tone(0.2, seconds, 150, 40, 1.6), hiss(0.2, 0.1, 500)];
const fanfare = () => [392, 440, 587, 784].forEach((pitch, nth) => tone(0.9 + nth * 0.13, 0.5, pitch, pitch, 0.5));

const CUES = {
  bow: [gong],
  roll_off: [rattle],
  miss: [rattle, () => hiss(0.15, 0.35, 1800, 350)],
  hit: [rattle, () => hiss(0.15, 0.2, 600, 3000, 1.5), () => tone(0.2, 0.15, 440, 660, 0.5)],
  parry: [rattle, clack],
  defend: [rattle, clack],
  dodge: [rattle, () => tone(0.2, 0.3, 300, 900, 0.6)],
  through: [rattle, () => thud(0.25)],
  glancing: [rattle, () => tone(0.2, 0.2, 784, 1046, 0.5)],
  winding: [rattle, () => hiss(0.2, 0.7, 900, 300)],
  knockdown: [rattle, () => thud(0.6), () => gong(0.5), fanfare],
  yielded: [gong],
  forfeited: [gong],
  stopped: [gong],
};

// Storage is refused in some embedded frames; the choice then lasts only as long as the page.
function storage() {
  try {
    return sessionStorage;
  } catch {
    return null;
  }
}

function want(on) {
  wanted = on;
  button?.setAttribute("aria-pressed", on);
  if (on) wake();
}

let heard = ring.querySelector("[data-beat]")?.dataset.beat;
new MutationObserver(() => {
  const { beat, cue } = ring.querySelector("[data-beat]")?.dataset ?? {};
  if (beat === heard) return;
  heard = beat;
  if (wanted && isAwake()) CUES[cue]?.forEach((part) => part());
}).observe(ring, { subtree: true, childList: true, attributeFilter: ["data-beat"] });

button?.addEventListener("click", () => {
  want(!wanted);
  storage()?.setItem(KEPT_AS, wanted);
  if (wanted) clack();
});
document.addEventListener("click", () => want(wanted));
want(new URLSearchParams(location.search).has("sound") || (button !== null && storage()?.getItem(KEPT_AS) === "true"));
