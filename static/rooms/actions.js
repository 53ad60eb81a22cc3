// Sends each action so that it happens exactly once, and shows why when it doesn't happen.
import { clearSent } from "./drafts.js";
import { goTo } from "./going.js";

const RETRY_DELAYS_MS = [300, 700, 1500, 2500, 5000, 5000];
const UNAVAILABLE = 503;
const FAULT = 500;
const TOO_FAST = 429;
const REFUSAL_MS = 9000;

const refusal = document.getElementById("refusal");
const unanswered = new Map(); // what was sent -> its key
const underWay = new Set();
let refusalTimer;
let latest;

// crypto.randomUUID is missing on a plain-http address.
function newKey() {
  return crypto.getRandomValues(new Uint32Array(4)).join("-");
}

export const csrfToken = () => document.cookie.match(/(?:^|; )bearpit_csrf=(\w+)/)?.[1] ?? "";

function showRefusal(text) {
  refusal.textContent = text;
  clearTimeout(refusalTimer);
  if (text) refusalTimer = setTimeout(showRefusal, REFUSAL_MS, "");
}

async function reasonIn(response) {
  return response?.headers.get("Content-Type")?.startsWith("text/plain") ? response.clone().text() : "";
}

// Null if no answer is Bearpit's own. A proxy's, whatever its status, doesn't say whether the action was done.
async function fetchPatiently(url, request) {
  let last = null;
  for (const [attempt, delay] of [...RETRY_DELAYS_MS, null].entries()) {
    const response = await fetch(url, request).catch(() => null);
    if (response || !request.signal?.aborted) last = response?.headers.has("Bearpit-Answer") ? response : null;
    // A retry that is too fast says nothing of the first attempt, which may yet be carried out.
    const inDoubt = attempt > 0 && last?.status === TOO_FAST;
    if (last && !inDoubt && last.status !== UNAVAILABLE) break;
    if (delay === null || request.signal?.aborted) break;
    // The server's own 503 has a first line that names the cause, such as a full disk.
    const [cause] = (await reasonIn(last)).split("\n");
    if (cause) {
      showRefusal(`${cause} ${refusal.dataset.retrying}`);
      clearTimeout(refusalTimer);
    }
    await new Promise((resolve) => setTimeout(resolve, delay));
  }
  return last;
}

// A drawer or an earlier page of the log would otherwise just fail to appear.
async function fetchAloud(url, request) {
  const response = await fetch(url, request);
  if (response.status === UNAVAILABLE) showRefusal((await reasonIn(response)) || refusal.dataset.failed);
  return response;
}

// By the second half of a double click, another button may lie under the finger.
document.addEventListener(
  "click",
  (event) => {
    const button = event.target.closest("button:not([type=button])");
    if (event.detail > 1 && button?.closest("[hx-post]")) {
      event.preventDefault();
      event.stopPropagation();
    }
  },
  true,
);

document.addEventListener("htmx:config:request", (event) => {
  const { ctx } = event.detail;
  if (ctx.request.method !== "POST") {
    ctx.fetch = fetchAloud;
    return;
  }
  ctx.sent = `${ctx.request.action}?${new URLSearchParams(ctx.request.body)}`;
  if (underWay.has(ctx.sent)) return event.preventDefault();
  if (!unanswered.has(ctx.sent)) unanswered.set(ctx.sent, newKey());
  ctx.request.headers["Idempotency-Key"] = unanswered.get(ctx.sent);
  ctx.request.headers["X-CSRFToken"] = csrfToken();
  ctx.fetch = (url, request) => send(ctx, url, request);
});

// Done here rather than in htmx's events: the socket may remove the button before the answer arrives.
async function send(ctx, url, request) {
  latest = ctx;
  underWay.add(ctx.sent);
  const response = await fetchPatiently(url, request).finally(() => underWay.delete(ctx.sent));
  if (!response) {
    showRefusal(refusal.dataset.unreachable);
    return new Response(null, { status: UNAVAILABLE });
  }
  if (response.status < FAULT && response.status !== TOO_FAST) unanswered.delete(ctx.sent);
  if (response.ok) {
    if (ctx === latest) showRefusal(""); // a slow success mustn't wipe out a later action's refusal
    ctx.sourceElement.dispatchEvent(new Event("bearpit:done", { bubbles: true }));
    clearSent(request);
  } else {
    showRefusal((await reasonIn(response)) || refusal.dataset.failed);
  }
  if (!response.headers.has("HX-Redirect")) return response;
  goTo(response.headers.get("HX-Redirect"));
  return new Response(null, { status: 204 });
}

refusal.addEventListener("click", () => showRefusal(""));
