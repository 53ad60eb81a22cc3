// Counts down the last seconds of a move clock, by the server's time: a phone's own may be minutes out.
const SHOWN_SECONDS = 10;
const skew = Date.parse(document.getElementById("line").dataset.now) - Date.now();

setInterval(() => {
  for (const clock of document.querySelectorAll("time[data-due]")) {
    const left = Math.ceil((Date.parse(clock.dataset.due) - Date.now() - skew) / 1000);
    // One that is long overdue was set after the server's clock went back, and would show 0 throughout.
    clock.textContent = Math.abs(left) <= (clock.dataset.from ?? SHOWN_SECONDS) ? `${Math.max(0, left)}″` : "";
  }
}, 250);
