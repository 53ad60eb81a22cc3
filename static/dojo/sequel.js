// A spectator who watched a duel end goes on to the next of its series. One who came to look back stays.
import { goTo } from "../rooms/going.js";

let stays = document.querySelector("a[data-follow]") !== null;
document.addEventListener("htmx:after:swap", () => {
  const sequel = document.querySelector("a[data-follow]");
  if (!sequel || stays) return;
  stays = true;
  goTo(sequel.href);
});
