// In a flurry the dice come faster than anybody can read, so a remark is held over those that follow it.
const READING_MS = 2600;
const FLURRY = ["miss", "hit", "parry", "defend", "dodge"];
const ring = document.getElementById("ring");
const held = document.getElementById("held-remark");
const play = document.getElementById("play");
const latest = () => ring.querySelector(".commentary")?.textContent ?? "";
let shown = { words: latest(), at: 0 };
let timer;

function release() {
  clearTimeout(timer);
  held.hidden = true;
  held.parentElement.classList.remove("holding");
  shown = { words: latest(), at: performance.now() };
}

new MutationObserver(() => {
  if (held.hidden && latest() === shown.words) return;
  const left = shown.at + READING_MS - performance.now();
  // Somebody who steps through a replay wants each die's own remark.
  const isStepping = play !== null && play.textContent === play.dataset.play;
  const isFlurry = FLURRY.includes(ring.querySelector("[data-cue]")?.dataset.cue);
  if (left <= 0 || !isFlurry || isStepping) return release();
  held.firstElementChild.textContent = shown.words;
  held.hidden = false;
  held.parentElement.classList.add("holding");
  clearTimeout(timer);
  timer = setTimeout(release, left);
}).observe(ring, { subtree: true, childList: true, attributeFilter: ["data-beat"] });
