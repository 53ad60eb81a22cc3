// Keeps the commitment, and only then makes and sends randomness. Afterwards it notes each die that it is shown.
import { csrfToken } from "../../rooms/actions.js";
import { keep, kept } from "./keeping.js";

const RETRY_MS = 3000;
const REFUSED = 409;
const card = document.getElementById("fairness");

function witness() {
  const pledge = document.getElementById("commitment");
  if ("over" in pledge.dataset && !kept()) return;
  const early = "unrolled" in pledge.dataset;
  const notes = kept() ?? { commitment: pledge.textContent, early, at: Date.now(), shown: {} };
  for (const die of document.querySelectorAll("#log .die")) {
    notes.shown[die.closest("[data-place]").dataset.place] ??= Number(die.dataset.face);
  }
  keep(notes);
  if (notes.commitment !== pledge.textContent) report({ fails: {}, swapped: {} });
}

async function stir() {
  const notes = kept();
  if (!notes || !card.querySelector(`#stir-${card.dataset.side}[data-awaited]`)) return;
  if (!notes.randomness) {
    const bytes = crypto.getRandomValues(new Uint8Array(32));
    notes.randomness = Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
    notes.side = Number(card.dataset.side);
    keep(notes);
  }
  setTimeout(stir, RETRY_MS); // until the page says that it has arrived
  const body = new URLSearchParams({ commitment: notes.commitment, randomness: notes.randomness });
  const headers = { "X-CSRFToken": csrfToken() };
  const answer = await fetch(card.dataset.stir, { method: "POST", body, headers }).catch(() => null);
  // Another device of theirs came first. The check will then say that this browser added nothing.
  if (answer?.status === REFUSED) keep({ ...kept(), randomness: undefined });
}

// Each finding is a line of the page, with the values for its {blanks}.
function report(findings) {
  for (const line of card.querySelectorAll("[data-finding]")) {
    const values = findings[line.dataset.finding];
    line.dataset.wording ??= line.textContent;
    line.hidden = !values;
    if (values) line.textContent = line.dataset.wording.replace(/\{(\w+)\}/g, (_, blank) => values[blank]);
  }
}

card.addEventListener("click", async ({ target }) => {
  if (!target.closest("#check-dice")) return;
  report({});
  try {
    const [{ check }, response] = await Promise.all([
      import(card.dataset.checker),
      fetch(document.getElementById("dice-record").href),
    ]);
    witness();
    report(check(await response.json(), kept()));
  } catch {
    report({ unfetched: {} });
  }
});

witness();
document.addEventListener("htmx:after:swap", witness);
stir();
