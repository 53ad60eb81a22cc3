// Counts down by the server's time, since a phone's own may be minutes out.
const SHOWN_SECONDS = 10;
const skew = Date.parse(document.querySelector("[data-now]").dataset.now) - Date.now();

function worded(seconds) {
  if (seconds <= 60) return `${Math.max(0, seconds)}″`;
  const parts = [seconds / 3600, (seconds / 60) % 60, seconds % 60].map(Math.floor).slice(seconds < 3600 ? 1 : 0);
  return parts.map((part, nth) => String(part).padStart(nth ? 2 : 1, "0")).join(":");
}

function show(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

setInterval(() => {
  for (const clock of document.querySelectorAll("time[data-due]")) {
    const left = Math.ceil((Date.parse(clock.dataset.due) - Date.now() - skew) / 1000);
    // One that is long overdue was set after the server's clock went back, and would show 0 throughout.
    show(clock, Math.abs(left) <= (clock.dataset.from ?? SHOWN_SECONDS) ? worded(left) : "");
  }
  for (const time of document.querySelectorAll("time[data-local]:empty")) {
    const style = { weekday: "short", hour: "numeric", minute: "2-digit" };
    show(time, new Date(time.dateTime).toLocaleString(document.documentElement.lang, style));
  }
}, 250);
