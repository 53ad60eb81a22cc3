// What every page needs.

// Opened from a home screen, a page has no address bar, no back button and no error page of the browser's.
// Only then, or for notifications, is the service worker worth a request at every page.
export async function startWorker() {
  await navigator.serviceWorker.register("/service-worker.js");
  return navigator.serviceWorker.ready;
}

if (matchMedia("(display-mode: standalone)").matches || navigator.standalone) {
  for (const part of document.querySelectorAll("[data-standalone]")) part.hidden = false;
  // Plain text would fill the screen with no way back.
  document.addEventListener("click", ({ target }) => target.closest("a[href*='.txt']")?.setAttribute("download", ""));
  // There are no service workers on a plain-http address.
  startWorker().catch(() => {});
}

// Only the browser knows its reader's time zone, which a saved file gives its times in.
for (const link of document.querySelectorAll("a[data-zoned]")) {
  link.search = new URLSearchParams({ zone: Intl.DateTimeFormat().resolvedOptions().timeZone });
}

// The oldest browsers that we support lack these.
if (!("popover" in document.body)) import("../vendor/popover-polyfill/popover.min.js");
if (!CSS.supports('selector(:has(a)) and (content: "a" / "")')) import("./older_css.js");

document.getElementById("go-back")?.addEventListener("click", () => history.back());

// Links from other apps open in the browser, so they have to be pasted here.
const pasted = document.getElementById("pasted-link");
pasted?.addEventListener("input", () => pasted.setCustomValidity(""));
pasted?.form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (pasted.value.startsWith(`${location.origin}/`)) return location.assign(pasted.value);
  pasted.setCustomValidity(pasted.dataset.elsewhere);
  pasted.reportValidity();
});
