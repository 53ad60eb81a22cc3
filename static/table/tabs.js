// Which pane is in view, and which have something new. The layout decides how many fit at once.
const table = document.getElementById("table");
const story = document.getElementById("story");
const tabs = [...document.querySelectorAll(".tabs button")];
let beforeTheStory = null;

export const isInView = (id) => getComputedStyle(document.getElementById(id)).visibility === "visible";
export const sceneTitle = () => document.querySelector("[data-scene]");

function markTabs() {
  for (const tab of tabs) {
    tab.ariaPressed = isInView(tab.dataset.shows);
    if (isInView(tab.dataset.shows)) tab.classList.remove("has-news");
  }
}

function show(view) {
  beforeTheStory = null;
  table.dataset.view = view;
  markTabs();
}

function flag(view) {
  if (!isInView(view)) tabs.find((tab) => tab.dataset.shows === view)?.classList.add("has-news");
}

// The story takes the stage's place until something happens there.
function openOnTheStory() {
  if (table.dataset.view !== "stage" || isInView("story")) return flag("story");
  show("story");
  beforeTheStory = "stage";
}

export function backToTheStage() {
  if (beforeTheStory) show(beforeTheStory);
}

document.addEventListener("click", ({ target }) => {
  const view = target.closest("[data-shows]")?.dataset.shows;
  if (view) show(view);
  if (target.id === "to-chat" && !isInView("talk")) show("talk");
});
addEventListener("resize", markTabs);

const contents = () => ({
  scene: sceneTitle()?.dataset.scene,
  handouts: document.querySelectorAll("#handouts button").length,
  inPlay: document.getElementById("in_play")?.childElementCount,
  pinned: document.getElementById("pinned")?.textContent,
  kit: document.querySelector("#tools .kit")?.textContent,
  entry: document.getElementById("log").lastElementChild,
  fighting: document.querySelector("#turn .round") !== null,
});
let last = contents();

document.addEventListener("htmx:after:swap", () => {
  const now = contents();
  if (now.scene !== last.scene) {
    story.scrollTop = 0;
    if (!now.fighting) openOnTheStory();
  }
  if (now.fighting !== last.fighting) story.scrollTop = 0;
  if (now.fighting && !last.fighting && table.dataset.view === "story") show("stage");
  if (now.scene !== last.scene || now.handouts > last.handouts || now.inPlay > last.inPlay) flag("story");
  if (now.pinned && now.pinned !== last.pinned) flag("story");
  if (now.kit !== last.kit) flag("tools");
  if (now.entry !== last.entry) flag("talk");
  last = now;
});

markTabs();
if (!last.fighting && (last.scene || document.querySelector(".inviting, #scene .words"))) openOnTheStory();
