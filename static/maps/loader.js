// A table with no map never fetches the map's code.
const ground = document.getElementById("ground");

function loadOnce() {
  if (!ground.firstElementChild) return;
  waiting.disconnect();
  import("./board.js");
}

const waiting = new MutationObserver(loadOnce);
waiting.observe(ground, { childList: true });
loadOnce();
