// The service worker. It stores nothing. UNREACHABLE comes from /service-worker.js, which imports this.
const NO_SERVER_BEHIND_PROXY = [502, 504, 530];

addEventListener("install", () => skipWaiting());

async function pageOrApology(request) {
  const page = await fetch(request).catch(() => null);
  if (page && !NO_SERVER_BEHIND_PROXY.includes(page.status)) return page;
  return new Response(UNREACHABLE, { status: 503, headers: { "Content-Type": "text/html; charset=utf-8" } });
}

// A form that fails is left to the browser, which can send it again.
addEventListener("fetch", (event) => {
  const { destination, method } = event.request;
  if (destination === "document" && method === "GET") event.respondWith(pageOrApology(event.request));
});

// The page may have moved on since it gave notice, from the hall to a duel for instance.
async function bringForward(address) {
  const pages = await clients.matchAll({ type: "window", includeUncontrolled: true });
  const page = pages.find(({ url }) => url === address) ?? pages[0];
  await (page ? page.focus() : clients.openWindow(address));
}

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(bringForward(event.notification.data));
});
