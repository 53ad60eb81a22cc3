// On a phone the log is often scrolled away. A roll or a remark made meanwhile shows at the top of the screen.
const SHOWN_MS = 6000;

const ticker = document.getElementById("ticker");
const log = document.getElementById("log");
let timer;

function show(line = "") {
  ticker.dataset.line = line;
  clearTimeout(timer);
  if (line) timer = setTimeout(show, SHOWN_MS);
}

function isLogInView() {
  const { bottom } = document.getElementById("log-scroll").getBoundingClientRect();
  return bottom > 30 && bottom <= innerHeight;
}

new MutationObserver((changes) => {
  const arrived = changes.flatMap(({ addedNodes }) => [...addedNodes]);
  const news = arrived.findLast((entry) => entry.matches?.(".fresh:is(.good, .bad, .chat, .rolled, .emote)"));
  if (news) show(isLogInView() ? "" : news.querySelector("p, .told").innerText.trim());
}).observe(log, { childList: true });
