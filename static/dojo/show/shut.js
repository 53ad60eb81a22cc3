// Nobody is there to reload an overlay, so it keeps trying the door.
const RETRY_MS = 5000;

setInterval(async () => {
  const answer = await fetch(location.href, { method: "HEAD" }).catch(() => null);
  if (answer?.ok) location.reload();
}, RETRY_MS);
