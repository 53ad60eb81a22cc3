// Follows the newest entry unless the reader has scrolled back, and keeps the page from growing all night.
const KEPT_ENTRIES = 200;
const MOST_UNREAD = 300; // past this, somebody who scrolled back and left the page there is brought up to date
const NEAR_BOTTOM_PX = 40;

const scroller = document.getElementById("log-scroll");
const log = document.getElementById("log");
const earlier = document.getElementById("earlier");
let following = true;
let lastFollowed = 0;
let oldest = log.firstElementChild;

// An undo or an overruling comes with the places of the entries that it strikes through, here and in any
// search results. An order of no kind lifts a strike.
function strike(order) {
  const { strikes, kind } = order.dataset;
  for (const place of strikes.split(" ")) {
    for (const entry of document.querySelectorAll(`.entry[data-place="${place}"]:not([data-own], .undone)`)) {
      entry.classList.remove("overruled");
      entry.querySelector(".strike-tag")?.remove();
      if (!kind) continue;
      entry.classList.add(kind);
      entry.prepend(order.firstElementChild.cloneNode(true));
      if (kind === "undone") entry.querySelector("button")?.remove();
    }
  }
  order.remove();
}

function settle() {
  log.querySelectorAll(":scope > [data-strikes]").forEach(strike);
  const newest = Number(log.lastElementChild?.dataset.place);
  if (following || newest - lastFollowed > MOST_UNREAD) {
    following = true;
    lastFollowed = newest || 0;
    while (log.childElementCount > KEPT_ENTRIES) log.firstElementChild.remove();
    scroller.scrollTop = scroller.scrollHeight;
  }
  const { place, own } = log.firstElementChild?.dataset ?? {};
  earlier.hidden = !(Number(place) > 1 || Number(own) > 1);
  if (!following && oldest?.isConnected && oldest !== log.firstElementChild) {
    scroller.scrollTop = oldest.offsetTop - log.offsetTop;
  }
  oldest = log.firstElementChild;
}

// Only the reader stops the following: entries that arrive move the bottom, not the scroll position.
let lastTop = 0;
scroller.addEventListener("scroll", () => {
  const atBottom = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < NEAR_BOTTOM_PX;
  if (atBottom || scroller.scrollTop < lastTop) following = atBottom;
  lastTop = scroller.scrollTop;
});

earlier.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  following = false;
  ctx.request.body.set("before", log.firstElementChild.dataset.place);
  ctx.request.body.set("own", log.firstElementChild.dataset.own ?? "");
});

new MutationObserver(settle).observe(log, { childList: true });
const resized = new ResizeObserver(settle);
resized.observe(scroller);
resized.observe(log);
