// Whatever is fetched into #drawer-body opens over the page, until something in it has been done.
const drawer = document.getElementById("drawer");
const body = document.getElementById("drawer-body");
const refusal = document.getElementById("refusal");

body.addEventListener("htmx:after:settle", ({ target }) => {
  if (target !== body || drawer.open) return;
  // Everything outside a modal dialog is covered, and silent to screen readers.
  drawer.append(refusal);
  drawer.showModal();
});

body.addEventListener("bearpit:done", () => {
  const address = body.querySelector("[data-stays-open]")?.dataset.staysOpen;
  if (address) htmx.ajax("GET", address, { target: body });
  else drawer.close();
});

document.addEventListener("bearpit:removed", () => drawer.close());
drawer.addEventListener("click", ({ target }) => target === drawer && drawer.close());
drawer.addEventListener("close", () => {
  drawer.after(refusal);
  body.replaceChildren();
});

// What is open stays true. A drawer with data-live is fetched again after each frame, and one with data-while
// closes when the element of that id leaves the page.
const QUIET_MS = 150;
let timer;

async function refresh() {
  const address = () => body.querySelector("[data-live]")?.dataset.live;
  const asked = address();
  const response = asked && (await fetch(asked).catch(() => null));
  const text = response?.ok && (await response.text());
  if (text && asked === address()) htmx.swap({ sourceElement: body, target: body, swap: "innerMorph", text });
}

document.addEventListener("bearpit:frame", () => {
  const needed = body.querySelector("[data-while]")?.dataset.while;
  if (needed && !document.getElementById(needed)) return drawer.close();
  clearTimeout(timer);
  timer = setTimeout(refresh, QUIET_MS);
});
