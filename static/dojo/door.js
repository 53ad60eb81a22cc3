// A page that the dojo has shut out asks for itself again, and so learns why. An overlay then shows nothing stale.
const NOTICE_MS = 1000;
document.addEventListener("bearpit:removed", () => setTimeout(() => location.reload(), NOTICE_MS));
