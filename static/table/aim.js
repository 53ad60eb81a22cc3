// Whom the usual move is aimed at. The server suggests a target; a tap on a foe, a figure or a token changes it.
const turn = document.getElementById("turn");
const chosen = new Map(); // the id of whoever acts -> the id of their target
let shown = {}; // so that another's blow doesn't change the suggestion under a finger

const targetButton = () => document.getElementById("target");
const candidates = () => targetButton()?.dataset.among.trim().split(" ") ?? [];
const mine = () => document.getElementById("mine").textContent;
const actor = () => targetButton()?.dataset.for.split(" ")[0] ?? mine();

function apply() {
  const button = targetButton();
  const kept = shown.prompt === button?.dataset.for ? shown.id : null;
  const wishes = [chosen.get(actor()), kept, button?.value];
  const id = button ? wishes.find((one) => candidates().includes(one)) : chosen.get(mine());
  shown = { prompt: button?.dataset.for, id };
  for (const one of document.querySelectorAll(".tile, .actor")) {
    one.classList.toggle("aimed", one.id.endsWith(`-${id}`) && !one.querySelector(".stamp"));
  }
  const tile = button && document.getElementById(`sheet-${id}`);
  if (!tile) return;
  for (const input of turn.querySelectorAll("[name=target]")) input.value = id;
  const face = { src: tile.querySelector("img").src, alt: tile.querySelector("h2").textContent };
  Object.assign(button.querySelector("img"), face);
}

export function aimAt(id) {
  if (targetButton() && !candidates().includes(id)) return;
  // A GM's choice is for one blow: bears share their attention round.
  if (actor() === mine() && !document.getElementById("turn-heckle")) chosen.set(actor(), id);
  shown.id = id;
  apply();
}

document.addEventListener("click", ({ target }) => {
  const id = target.closest("[data-aim]")?.dataset.aim;
  if (id) aimAt(id);
  if (target.closest("#target")) {
    const all = candidates();
    aimAt(all[(all.indexOf(shown.id) + 1) % all.length]);
    document.getElementById("announcer").textContent = targetButton().querySelector("img").alt;
  }
});

document.addEventListener("htmx:config:request", ({ target, detail: { ctx } }) => {
  if (target.matches("#more, #try") && shown.id) ctx.request.body.set("target", shown.id);
});

function standIn(original, label) {
  const button = original.cloneNode(true);
  for (const name of button.getAttributeNames()) if (name !== "class") button.removeAttribute(name);
  if (label) button.textContent = label;
  button.type = "button";
  button.addEventListener("click", () => original.click());
  return button;
}

// A token's menu offers the turn's own buttons.
document.addEventListener("bearpit:token", ({ detail: { who, buttons } }) => {
  if (candidates().includes(who)) {
    aimAt(who);
    buttons.push(...[...turn.querySelectorAll("[name=claim]")].map((way) => standIn(way)));
  }
  const direct = document.getElementById(`open-${who}`);
  if (direct) buttons.push(standIn(direct, document.getElementById("token-menu").dataset.direct));
});

document.addEventListener("htmx:after:swap", apply);
document.addEventListener("bearpit:cast", apply);
apply();
