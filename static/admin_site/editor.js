// A campaign's page. A form opens in a `.slot`, which is carried over whenever the rest is drawn afresh.
import { drafts, forget, keep, restore } from "./drafts.js";
import { narrowAsChosen } from "./effect.js";
import { showFault } from "./forms.js";

const SAID_MS = 4000;
const FIELDS = "input:not([type=hidden]), select, textarea";
const said = document.getElementById("said");
const openers = new WeakMap(); // by slot, the button that opened it
let hushing;

const editor = () => document.getElementById("editor");
const isPreview = (ctx) => ctx.sourceElement.matches(".as-seen");
const isRedraw = (ctx) => ctx.hx?.retarget === "#editor";

function focusOn(part) {
  if (!part) return;
  for (let fold = part.closest("details"); fold; fold = fold.parentElement.closest("details")) fold.open = true;
  const control = part.querySelector(".name, button") ?? part;
  if (control === part) part.tabIndex = -1;
  control.focus({ preventScroll: true });
  control.scrollIntoView({ block: "nearest" });
}

function close(form) {
  forget(form);
  form.closest(".slot")?.replaceChildren();
}

function reopenDrafts() {
  for (const [address, { slot: id }] of drafts) {
    const slot = document.getElementById(id);
    if (slot?.matches(":empty:not(.htmx-request)")) htmx.ajax("GET", address, { source: slot, target: slot });
  }
}

function sayTrouble(ctx, which) {
  clearTimeout(hushing);
  said.replaceChildren(document.getElementById(which).content.cloneNode(true));
  // Such as a full disk.
  if (ctx.response?.headers.get("Content-Type")?.startsWith("text/plain"))
    said.firstElementChild.prepend(`${ctx.text} `);
  said.querySelector("a").href = location.pathname + location.search;
  // A form that was sending a file is busy until its file input changes.
  ctx.sourceElement.querySelector("[data-upload] [type=file]")?.dispatchEvent(new Event("change", { bubbles: true }));
}

function opened(slot, ctx) {
  const form = slot.querySelector("form");
  if (!form) return;
  if (form.elements.occasion) narrowAsChosen(form);
  if (form.dataset.draft === "unsaved") {
    keep(form);
    showFault(form);
    return;
  }
  if (form.matches("[data-draft]")) restore(form);
  if (ctx.sourceElement === slot) return; // nobody pressed anything
  if (!slot.contains(ctx.sourceElement) && ctx.sourceElement.isConnected) openers.set(slot, ctx.sourceElement);
  form.querySelector(FIELDS)?.focus();
}

function redrawn(ctx) {
  const { address, at } = editor().dataset;
  history.replaceState(null, "", address);
  for (const stale of document.querySelectorAll("main > .notice")) stale.remove();
  clearTimeout(hushing);
  if (!said.querySelector(".error, .warning")) hushing = setTimeout(() => said.replaceChildren(), SAID_MS);
  reopenDrafts();
  if (ctx.keepsForecasts) return;
  for (const odds of editor().querySelectorAll(".odds")) htmx.process(odds, true); // each asks again when in view
  if (editor().contains(document.activeElement)) document.activeElement.scrollIntoView({ block: "nearest" });
  else focusOn([at, ...ctx.nearby].map((id) => document.getElementById(id)).find(Boolean));
}

document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  if (!isPreview(ctx)) return;
  for (const name of ["idempotency_key", "upload"]) ctx.request.body.delete(name);
  ctx.request.body.set("_preview", "");
});

// Only what the editor asked for is put on the page: never an error page, or the one for signing in.
document.addEventListener("htmx:after:request", (event) => {
  const { ctx } = event.detail;
  const source = ctx.sourceElement;
  if (!source.closest("#editor, #said")) return;
  const { ok, redirected, url } = ctx.response.raw;
  if (!ok || (redirected && !isRedraw(ctx))) {
    event.preventDefault();
    const signedOut = new URL(url).searchParams.has("next");
    if (!isPreview(ctx) && !source.matches(".odds")) sayTrouble(ctx, signedOut ? "signed-out" : "not-through");
  } else if (isRedraw(ctx)) {
    ctx.nearby = [source.dataset.then, source.closest(".act")?.id, "scene"];
    if (source.matches(".slot form")) close(source);
    for (const one of editor().querySelectorAll("[autofocus]")) one.autofocus = false;
  }
});

document.addEventListener("htmx:error", ({ detail: { ctx } }) => {
  if (ctx && !isPreview(ctx)) sayTrouble(ctx, "not-through");
});

document.addEventListener("htmx:after:swap", ({ detail: { ctx } }) => {
  if (isRedraw(ctx)) redrawn(ctx);
  else if (ctx.target.matches?.(".slot")) opened(ctx.target, ctx);
});

document.addEventListener("reset", ({ target: form }) => {
  const slot = form.closest(".slot");
  close(form);
  if (openers.get(slot)?.isConnected) openers.get(slot).focus();
  else focusOn(slot?.closest(".part"));
});

// A forecast has changed its encounter, and goes on to say so.
document.addEventListener("foes-changed", () => {
  htmx.ajax("GET", editor().dataset.address, { source: said, keepsForecasts: true });
});

document.addEventListener("click", ({ target }) => {
  if (said.contains(target) && !target.closest("a")) said.replaceChildren();
});

// The house rules' form is sent with a page load, after which the page says that it was saved.
const settings = document.getElementById("house-rules");
const SENT = "editor:sent";
settings.addEventListener("submit", () => sessionStorage.setItem(SENT, location.pathname));
if (settings.dataset.draft === "unsaved") keep(settings);
else if (sessionStorage.getItem(SENT) === location.pathname && document.querySelector(".notice.success"))
  forget(settings);
else restore(settings);
sessionStorage.removeItem(SENT);

if (location.hash === "#missions") document.getElementById("more-missions").open = true;
history.replaceState(null, "", editor().dataset.address + location.hash);
reopenDrafts();
