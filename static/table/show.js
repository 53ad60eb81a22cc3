// Acts out each new entry of the log. The tiles and the moves never wait for it: it only runs behind them.
import { actorOf, held, setTheStage } from "./stage.js";
import { showHint } from "./steady.js";
import { backToTheStage, isInView, sceneTitle } from "./tabs.js";
import { hush, showPassage, speak } from "./words.js";

const BEAT_MS = 1500;
const FASTEST_MS = 250;
const LONGEST_WAIT_MS = 5000; // from the latest entry until the show has caught up
const MOST_WAITING = 18;
const BILLING_MS = 1800;
const LESSON_MS = 9000;
const VERDICT_MS = 4000;
const SOUND_KEPT_AS = "table-sound";
// A beat's poses: for a success and for a failure.
const POSES = {
  swing: ["swing", "miss"],
  shoot: ["shoot", "shoot"],
  dodge: ["duck", "reel"],
  watch: ["watch", "shrug"],
  boost: ["boost", "shrug"],
  heal: ["heal", "shrug"],
  test: ["win", "think"],
  pass: ["shrug", "shrug"],
  hurt: ["reel", "reel"],
  mended: ["win", "win"],
  help: ["offer", "miss"],
  distract: ["wave", "shrug"],
  talk_down: ["offer", "duck"],
  flee: ["run", "miss"],
  stunt: ["win", "miss"],
  heckle: ["fall", "fall"],
  skipped: ["daze", "daze"],
  gave_up: ["yield", "yield"],
  harmed: ["duck", "duck"],
  got_up: ["heal", "heal"],
  turned: ["wave", "wave"],
  unmasked: ["boost", "boost"],
};
const ENDINGS = ["won", "lost", "truce"];
const BILLED = ["start", "ambush", "unmasked"];
// A figure doesn't follow its tile until these have been acted out.
const AWAITED = ["out", "gave_up", "flee", "turned", "unmasked"];

const [stage, caption, billing, thrown, announcer, soundBox] = [
  "stage",
  "caption",
  "billing",
  "throw",
  "announcer",
  "sound",
].map((id) => document.getElementById(id));
const stillness = matchMedia("(prefers-reduced-motion: reduce)");
const waiting = [];
const seen = new WeakSet();
let isPlaying = false;
let dueBy = 0;
let billingTimer;
let sounds = null;
let scene = sceneTitle()?.dataset.scene;

const tell = (name, detail) => document.dispatchEvent(new CustomEvent(`bearpit:${name}`, { detail }));

function animate(element, keyframes, duration) {
  if (element && !stillness.matches) element.animate(keyframes, { duration, easing: "ease-out" });
}

function bill(words) {
  billing.textContent = words;
  animate(billing, { translate: ["-100%", "0"] }, 250);
  clearTimeout(billingTimer);
  billingTimer = setTimeout(() => billing.replaceChildren(), BILLING_MS);
}

function throwDie({ beat, face, needs, success }, duration) {
  const [die, target] = thrown.children;
  thrown.dataset.result = beat === "harmed" ? "damage" : success ? "success" : "failure";
  die.dataset.face = face;
  target.textContent = needs ?? "";
  const tumbling = ["translate(-200%, -90%) rotate(-500deg) scale(0.4)", "rotate(25deg) scale(1.25)", "none"];
  animate(die, { transform: tumbling, offset: [0, 0.7, 1] }, Math.min(450, duration));
}

function lunge(actor, other, duration) {
  const [from, to] = [actor, other].map((one) => one.style.translate.split(" ").map(Number.parseFloat));
  const reach = 0.5 * Number.parseFloat(actor.style.width) * Math.sign(to[0] - from[0]);
  const there = `translate(${to[0] - from[0] - reach}px, ${(to[1] ?? 0) - (from[1] ?? 0)}px)`;
  animate(actor, { transform: ["none", there, there, "none"], offset: [0, 0.2, 0.7, 1] }, Math.min(900, duration));
}

function showAmount(actor, text, duration) {
  const number = Object.assign(document.createElement("b"), { textContent: text });
  actor.append(number);
  animate(number, { translate: ["0 40%", "0 -40%"], scale: [1.6, 1] }, duration);
  setTimeout(() => number.remove(), duration);
}

function act(cue, duration) {
  const { beat, who, whom, success } = cue;
  const actor = actorOf(who);
  caption.textContent = cue.says;
  if (cue.face) throwDie(cue, duration);
  if (cue.words) speak(who, cue.words);
  if (beat === "ended" || beat === "unmasked") delete thrown.dataset.result;
  if (AWAITED.includes(beat)) held.delete(who);
  if (BILLED.includes(beat)) bill(cue.title);
  if (beat === "unmasked") animate(actor, { transform: ["scale(0, 1.2)", "scale(1.25)", "none"] }, duration);
  if (ENDINGS.includes(beat)) {
    stage.classList.replace("before-the-end", "at-the-end");
    setTimeout(() => stage.classList.remove("at-the-end"), VERDICT_MS);
  }
  if (actor && POSES[beat]) {
    actor.classList.add("acting");
    Object.assign(actor.dataset, { pose: POSES[beat][success ? 0 : 1], holds: cue.holds ?? "" });
    if (beat === "swing" && actorOf(whom)) lunge(actor, actorOf(whom), duration);
    if (cue.amount) showAmount(actor, `${beat === "hurt" ? "−" : "+"}${cue.amount}`, duration);
  }
  sounds?.play(cue);
  tell("beat", { beat, who, whom, success });
}

// The beats behind it wait until it has been read.
function tellPassage({ passage }) {
  if (!isInView("talk")) announcer.textContent = passage.textContent;
  showPassage(passage, () => {
    dueBy = performance.now() + LONGEST_WAIT_MS;
    next();
  });
}

function next() {
  for (const actor of document.querySelectorAll(".acting")) actor.classList.remove("acting");
  const cue = waiting.shift();
  const share = cue?.beat === "entered" ? 0 : (dueBy - performance.now()) / Math.max(1, waiting.length);
  const duration = cue?.beat === "unmasked" ? BILLING_MS : Math.max(FASTEST_MS, Math.min(BEAT_MS, share));
  isPlaying = cue !== undefined;
  if (cue?.passage) {
    tellPassage(cue);
  } else if (cue) {
    setTimeout(next, duration);
    act(cue, duration);
  } else {
    held.clear();
    stage.classList.remove("before-the-end");
  }
  setTheStage();
}

// A show that has fallen behind skips beats, but none of the story.
function skip(count) {
  const skipped = waiting.splice(0, count);
  for (const { who } of skipped) held.delete(who);
  waiting.unshift(...skipped.filter((cue) => cue.passage));
}

function takeBack() {
  waiting.length = 0;
  held.clear();
  delete thrown.dataset.result;
  hush();
}

const wordsOf = (entry) => entry?.querySelector("p, .told")?.textContent.trim() ?? "";

function read(entry) {
  const words = wordsOf(entry);
  dueBy = performance.now() + LONGEST_WAIT_MS;
  if (entry.matches(".lesson")) return showHint(words, LESSON_MS);
  if (entry.matches(".passage")) {
    const isReadInTheLog = isInView("talk") && !isInView("stage");
    if (!isReadInTheLog && !entry.matches(".undone, .overruled"))
      waiting.push({ passage: entry.querySelector(".prose") });
    return;
  }
  // A log that is out of sight is silent to a screen reader too.
  if (!isInView("talk")) announcer.textContent = words;
  if (entry.matches(".undoing")) takeBack();
  if (entry.dataset.beat) {
    const face = entry.querySelector(".die")?.dataset.face;
    const cue = { says: words, title: words, face, ...entry.dataset, success: "success" in entry.dataset };
    waiting.push(cue);
    if (AWAITED.includes(cue.beat)) held.add(cue.who);
    if (ENDINGS.includes(cue.beat)) stage.classList.add("before-the-end");
    if (face) backToTheStage();
  } else if (!entry.matches(".heading, .help") && (!isInView("talk") || entry.matches(".undoing"))) {
    if (isPlaying || waiting.length) waiting.push({ says: words });
    else caption.textContent = words;
  }
}

function followTheTable() {
  for (const entry of document.querySelectorAll("#log > .fresh")) {
    if (!seen.has(entry)) read(entry);
    seen.add(entry);
  }
  skip(Math.max(0, waiting.length - (document.hidden ? 1 : MOST_WAITING)));
  if (scene !== sceneTitle()?.dataset.scene) {
    scene = sceneTitle()?.dataset.scene;
    skip(waiting.length);
    caption.textContent = sceneTitle()?.textContent ?? "";
    delete thrown.dataset.result;
    bill(caption.textContent);
    tell("scene");
  }
  // As classes, since :has() would restyle twenty figures at every beat.
  stage.classList.toggle("has-map", document.querySelector("#ground > *") !== null);
  stage.classList.toggle("decided", stage.querySelector(".verdict") !== null);
  const isFighting = document.querySelector("#turn .round") !== null;
  if (isFighting !== "fighting" in document.body.dataset) {
    document.body.toggleAttribute("data-fighting", isFighting);
    if (isFighting) tell("fight");
  }
  if (isPlaying) setTheStage();
  else next();
}

async function wantSound(isWanted) {
  sounds = isWanted ? await import("./sounds.js") : null;
  sounds?.wake();
}

// Storage is refused in some browsers; the choice then lasts only as long as the page.
function keptSound(choice) {
  try {
    if (choice !== undefined) localStorage.setItem(SOUND_KEPT_AS, choice);
    return localStorage.getItem(SOUND_KEPT_AS) === "true";
  } catch {
    return false;
  }
}

if (soundBox) soundBox.checked = keptSound();
soundBox?.addEventListener("change", async () => {
  keptSound(soundBox.checked);
  await wantSound(soundBox.checked);
  sounds?.play({ face: 1 });
});
// A browser keeps a page silent until it is touched.
document.addEventListener("click", () => sounds?.wake());
wantSound(soundBox ? soundBox.checked : new URLSearchParams(location.search).has("sound"));

document.addEventListener("htmx:after:swap", followTheTable);
caption.textContent = wordsOf(document.querySelector("#log > :last-child:not(.undone, .help, .passage)"));
followTheTable();
