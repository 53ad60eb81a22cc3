// People's own words on the stage: what a player says that they do, and a passage of the GM's story.
import { actorOf } from "./stage.js";

const GLANCE_MS = 3500;
const LETTER_MS = 60;
const MOST_SPEECHES = 2;

const [speeches, card, page] = ["speeches", "passage", "passage-words"].map((id) => document.getElementById(id));
const isUnattended = document.body.matches(".tv, .overlay");
let timer;
let whenRead = null;

const readingTime = (words) => GLANCE_MS + LETTER_MS * words.length;
const element = (tag, textContent) => Object.assign(document.createElement(tag), { textContent, dir: "auto" });

// It stays for as long as it takes to read, while the show goes on.
export function speak(who, words) {
  const [speech, actor] = [document.createElement("p"), actorOf(who)];
  speech.append(element("b", actor?.querySelector("p").textContent ?? ""), element("span", words));
  speech.firstChild.className = "speaker";
  speeches.append(speech);
  if (speeches.childElementCount > MOST_SPEECHES) speeches.firstElementChild.remove();
  // A figure has no width behind a map.
  if (actor?.offsetWidth) {
    const middle = Number.parseFloat(actor.style.translate) + actor.offsetWidth / 2 - speeches.offsetLeft;
    const left = Math.max(0, Math.min(middle - speech.offsetWidth / 2, speeches.offsetWidth - speech.offsetWidth));
    speech.style.marginLeft = `${left}px`;
    speech.style.setProperty("--tail", `${middle - left}px`);
  }
  setTimeout(() => speech.remove(), readingTime(words));
}

export function showPassage(prose, then) {
  whenRead = then;
  page.replaceChildren(prose.cloneNode(true));
  card.hidden = false;
  page.scrollTop = 0;
  wait();
}

// Nobody can scroll a TV, so there a long passage turns its own pages.
function wait() {
  const share = isUnattended && page.scrollHeight ? page.clientHeight / page.scrollHeight : 1;
  clearTimeout(timer);
  timer = setTimeout(turnThePage, readingTime(page.textContent) * share);
}

function turnThePage() {
  const before = page.scrollTop;
  if (isUnattended) page.scrollTop += 0.85 * page.clientHeight;
  if (page.scrollTop > before) wait();
  else closePassage();
}

export function closePassage() {
  if (card.hidden) return;
  clearTimeout(timer);
  if (card.contains(document.activeElement)) document.getElementById("turn").focus({ preventScroll: true });
  card.hidden = true;
  whenRead();
}

export function hush() {
  speeches.replaceChildren();
  closePassage();
}

card.addEventListener("click", ({ target }) => target.closest("a") || closePassage());
page.addEventListener("scroll", () => card.hidden || wait());
// Whoever makes a move has finished reading, and wants to see the die.
document.getElementById("turn").addEventListener("submit", closePassage);
document.addEventListener("keydown", ({ key }) => {
  if (key === "Escape" && !document.getElementById("drawer").open) closePassage();
});
