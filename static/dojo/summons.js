// Takes a fighter to the mat. Each of their pages is summoned, and the one in front goes first: once any has
// arrived, the server takes the summons back from the others.
import "./clock.js";
import { goTo } from "../rooms/going.js";

const BESIDE_MS = 1500; // for a window that can be seen, but hasn't the focus
const BEHIND_MS = 10_000; // when no page is in front, any is better than a forfeit
const box = document.getElementById("summons");
let since = null;

// The dojo's own pages keep their drafts.
function hasUnsavedText() {
  const fields = document.querySelectorAll("textarea, input:not([type]), input[type=text]");
  return "socket" in box.dataset && [...fields].some((field) => field.value !== field.defaultValue);
}

function patience(link) {
  if (document.hidden) return link.dataset.go === "awaited" ? BEHIND_MS : Number.POSITIVE_INFINITY;
  return document.hasFocus() ? 0 : BESIDE_MS;
}

function answer() {
  const link = box.querySelector("a[data-go]");
  since = link && (since ?? Date.now());
  if (!link || Date.now() - since < patience(link) || hasUnsavedText()) return;
  link.removeAttribute("data-go"); // or the back button would bounce
  goTo(link.href);
}

new MutationObserver(answer).observe(box, { subtree: true, childList: true, attributeFilter: ["data-go"] });
document.addEventListener("visibilitychange", answer);
setInterval(answer, 500);
answer();
