// Whatever is fetched into #drawer-body opens over the page, until something in it has been done.
const drawer = document.getElementById("drawer");
const body = document.getElementById("drawer-body");
const refusal = document.getElementById("refusal");
let freshAt = 0;
let untilClosed = new AbortController();

body.addEventListener("htmx:after:settle", ({ target }) => {
  if (target !== body || drawer.open) return;
  // Everything outside a modal dialog is covered, and silent to screen readers.
  drawer.append(refusal);
  drawer.showModal();
});

// An answer that comes late neither opens the drawer again, nor replaces a newer one.
async function refresh(attribute, swap) {
  const address = () => body.querySelector(`[${attribute}]`)?.getAttribute(attribute);
  const [asked, askedAt] = [address(), performance.now()];
  const response = asked && (await fetch(asked).catch(() => null));
  const text = response?.ok && (await response.text());
  if (!text || !drawer.open || asked !== address() || askedAt < freshAt) return;
  freshAt = askedAt;
  htmx.swap({ sourceElement: body, target: body, swap, text });
}

function finish() {
  if (body.querySelector("[data-stays-open]")) refresh("data-stays-open", "innerHTML");
  else drawer.close();
}

body.addEventListener("bearpit:done", finish);
// A refresh may take the button away before its answer comes, and then that event has nowhere to bubble to.
body.addEventListener("htmx:before:request", ({ target }) => {
  if (!body.querySelector("[data-live], [data-stays-open]")) return;
  const options = { once: true, signal: untilClosed.signal };
  target.addEventListener("bearpit:done", () => target.isConnected || finish(), options);
});

document.addEventListener("bearpit:removed", () => drawer.close());
drawer.addEventListener("click", ({ target }) => target === drawer && drawer.close());
drawer.addEventListener("close", () => {
  untilClosed.abort();
  untilClosed = new AbortController();
  drawer.after(refusal);
  body.replaceChildren();
});

// What is open stays true. A drawer with data-live is fetched again after each frame, and one with data-while
// closes when the element of that id leaves the page.
const QUIET_MS = 150;
let timer;

document.addEventListener("bearpit:frame", () => {
  const needed = body.querySelector("[data-while]")?.dataset.while;
  if (needed && !document.getElementById(needed)) return drawer.close();
  clearTimeout(timer);
  timer = setTimeout(refresh, QUIET_MS, "data-live", "innerMorph");
});
