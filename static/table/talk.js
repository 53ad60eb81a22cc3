// The chat box's history and its pointing at mistakes, and the dice tray.
const KEPT_LINES = 50;
const STORE = `said:${location.pathname}`;

// In this tab only: whispers are among them, and the browser may be shared.
function storedLines() {
  try {
    return JSON.parse(sessionStorage.getItem(STORE)) ?? [];
  } catch {
    return [];
  }
}

let lines = storedLines();
let stepsBack = 0;
let draft = "";

function remember(line) {
  stepsBack = 0;
  if (line === lines.at(-1)) return;
  lines = [...lines, line].slice(-KEPT_LINES);
  try {
    sessionStorage.setItem(STORE, JSON.stringify(lines));
  } catch {
    // Without storage, the history lasts until the page is left.
  }
}

function fill(input, text) {
  input.value = text;
  input.dispatchEvent(new Event("input", { bubbles: true }));
}

document.addEventListener("keydown", (event) => {
  const box = event.target;
  const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
  if (box.id !== "say-text" || !step || event.isComposing || event.shiftKey) return;
  if (!stepsBack && box.value.includes("\n")) return; // the arrows move between its lines
  event.preventDefault();
  if (stepsBack + step < 0 || stepsBack + step > lines.length) return;
  if (!stepsBack) draft = box.value;
  stepsBack += step;
  fill(box, stepsBack ? lines.at(-stepsBack) : draft);
});

// Somebody who pastes paragraphs after /w may think that the whisper covers them all.
const ALOUD_AFTER_SECRET = /^\s*\/(w|whisper|gr|gmroll)(?![a-z]).*\n\s*[^\s/]/im;

document.addEventListener(
  "submit",
  (event) => {
    const form = event.target;
    if (form.id !== "say" || !ALOUD_AFTER_SECRET.test(form.elements.text.value) || confirm(form.dataset.aloud)) return;
    event.preventDefault();
    event.stopPropagation();
  },
  true,
);

// The server counts whole characters, from the first that isn't a space.
function pointAt(input, sent, span) {
  if (!input.value.startsWith(sent)) return;
  const characters = [...sent.trimStart()];
  const indent = sent.length - sent.trimStart().length;
  const [start, end] = span.split("-").map((count) => indent + characters.slice(0, count).join("").length);
  input.setAttribute("aria-invalid", "true");
  input.focus();
  input.setSelectionRange(start, end);
}

document.addEventListener("input", ({ target }) => target.closest("#say, #tray") && target.removeAttribute("aria-invalid"));

document.addEventListener("htmx:before:request", ({ target, detail: { ctx } }) => {
  if (target.id === "say") remember(ctx.request.body.get("text"));
});

document.addEventListener("htmx:after:request", ({ detail: { ctx } }) => {
  const span = ctx.response.headers.get("Mistake-At");
  const input = ctx.sourceElement.closest("#say, #tray")?.elements.text;
  if (span && input) pointAt(input, ctx.request.body.get("text"), span);
});

function withDie(text, sides) {
  const same = new RegExp(`(^|\\+\\s*)(\\d*)d${sides}(?=\\s*([+-]|$))`);
  if (same.test(text)) return text.replace(same, (_, before, count) => `${before}${Number(count || 1) + 1}d${sides}`);
  const [dice, bonus] = splitBonus(text);
  return withBonus(dice ? `${dice} + 1d${sides}` : `1d${sides}`, bonus);
}

function splitBonus(text) {
  const [, dice, sign, amount] = text.match(/^(.*?)\s*(?:(^|[+-])\s*(\d+))?$/);
  return [dice, amount ? Number(sign + amount) : 0];
}

function withBonus(dice, bonus) {
  if (!bonus) return dice;
  return dice ? `${dice} ${bonus > 0 ? "+" : "-"} ${Math.abs(bonus)}` : String(bonus);
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest(".felt button");
  if (!button) return;
  const input = button.form.elements.text;
  const text = input.value.trim();
  const { sides, add } = button.dataset;
  const [dice, bonus] = splitBonus(text);
  fill(input, sides ? withDie(text, sides) : add ? withBonus(dice, bonus + Number(add)) : "");
});

// A roll closes the drawer, to show the log. Saving one or changing voice doesn't.
document.addEventListener(
  "bearpit:done",
  (event) => {
    const address = event.target.dataset.stays;
    if (address === undefined) return;
    event.stopPropagation();
    if (address) htmx.ajax("GET", address, { target: "#saved-rolls", select: "#saved-rolls", swap: "outerHTML" });
  },
  true,
);

// Whoever has just taken a voice is about to use it.
document.addEventListener("bearpit:done", ({ target }) => {
  if (!target.matches("[data-then-talk]")) return;
  const focus = () => document.getElementById("say-text").focus();
  target.closest("dialog").addEventListener("close", focus, { once: true });
});

document.addEventListener("htmx:after:swap", retireRevealButtons);
retireRevealButtons();

function retireRevealButtons() {
  for (const { dataset } of document.querySelectorAll("[data-reveals]")) {
    for (const button of document.querySelectorAll(`[data-mark="${dataset.reveals}"]`)) button.remove();
  }
}
