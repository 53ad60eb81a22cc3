// What a tap on a token offers. The page around the map adds its own buttons, on `bearpit:token`.
import { board, isGm, map, show, shownAt, spotOf, squarePx, viewport, world } from "./view.js";

const menu = document.getElementById("token-menu");
let opener = null;

function drawerButton(label, address) {
  const button = Object.assign(document.createElement("button"), { type: "button", textContent: label });
  button.addEventListener("click", () => htmx.ajax("GET", address, { target: "#drawer-body" }));
  return button;
}

// Beside the token, and so never under the finger: the tap's own click is still to come.
function place() {
  if (menu.hidden) return;
  const [x, y] = spotOf(shownAt(opener));
  const radius = (opener.dataset.size * squarePx()) / 2;
  const left = x < viewport.clientWidth / 2 ? x + radius : x - radius - menu.offsetWidth;
  menu.style.left = `${left}px`;
  menu.style.top = `${Math.max(0, Math.min(y - radius, board.clientHeight - menu.offsetHeight))}px`;
  return left >= 0 && left + menu.offsetWidth <= viewport.clientWidth;
}

export function closeMenu() {
  if (menu.contains(document.activeElement)) opener?.focus({ preventScroll: true });
  menu.hidden = true;
}

export function openMenu(token) {
  const { who } = token.dataset;
  const buttons = [];
  if (who) board.dispatchEvent(new CustomEvent("bearpit:token", { bubbles: true, detail: { who, buttons } }));
  if (isGm) buttons.push(drawerButton(menu.dataset.token, `/maps/${map.key}/tokens/${token.id.replace("token-", "")}/`));
  const title = Object.assign(document.createElement("b"), { textContent: token.getAttribute("aria-label") });
  menu.replaceChildren(title, ...buttons);
  menu.hidden = false;
  opener = token;
  if (!place()) {
    const room = viewport.clientWidth - menu.offsetWidth;
    show(Math.min(squarePx(), room / token.dataset.size), shownAt(token), [room / 2, viewport.clientHeight / 2]);
  }
  menu.inert = true;
  setTimeout(() => {
    menu.inert = false;
    if (token.matches(":focus-visible")) buttons[0]?.focus();
  }, 150);
}

world.addEventListener("viewchange", place);
menu.addEventListener("click", closeMenu);
menu.addEventListener("keydown", ({ key }) => key === "Escape" && closeMenu());
