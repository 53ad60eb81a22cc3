// What is typed into the editor's forms is kept in this tab until it is saved or cancelled.
// A draft holds the form's hidden fields too, so the server judges it as it would a form that had stayed open.
import { addRow } from "./forms.js";

const STORE = `editor:${document.getElementById("editor").dataset.gm}:${location.pathname}`;
const NOT_KEPT = ["csrfmiddlewaretoken", "idempotency_key", "upload", "file_name"];

// By the address that the form is sent to. Without storage, they last until the page is left.
export const drafts = new Map();
try {
  for (const [address, draft] of JSON.parse(sessionStorage.getItem(STORE)) ?? []) drafts.set(address, draft);
} catch {}

function store() {
  try {
    sessionStorage.setItem(STORE, JSON.stringify([...drafts]));
  } catch {}
}

const addressOf = (form) => form.getAttribute("hx-post") ?? location.pathname;
const fieldsOf = (form) => [...form.elements].filter(({ name }) => name && isKept(name));
const isKept = (name) => !NOT_KEPT.includes(name) && !name.startsWith("_");

export function keep(form) {
  const values = [...new FormData(form)].filter(([name]) => isKept(name));
  drafts.set(addressOf(form), { slot: form.closest(".slot")?.id, values });
  store();
}

export function forget(form) {
  form.dataset.draft = "";
  drafts.delete(addressOf(form));
  store();
}

export function restore(form) {
  const draft = drafts.get(addressOf(form));
  if (!draft) return;
  const values = new URLSearchParams(draft.values);
  for (const rows of form.querySelectorAll("[data-rows]")) {
    const wanted = Number(values.get(`${rows.dataset.rows}-TOTAL_FORMS`));
    const present = [...rows.querySelectorAll(".inline-row")];
    for (const surplus of present.slice(wanted)) surplus.remove();
    for (let count = present.length; count < wanted; count++) addRow(rows);
  }
  for (const field of fieldsOf(form)) {
    if (field.matches("[type=checkbox], [type=radio]")) field.checked = values.getAll(field.name).includes(field.value);
    else if (values.has(field.name)) field.value = values.get(field.name);
    if (field.matches("select")) field.dispatchEvent(new Event("change")); // the next list may depend on it
  }
  form.dispatchEvent(new Event("input", { bubbles: true }));
}

document.addEventListener("input", ({ target }) => {
  const form = target.closest("form[data-draft]");
  if (form) keep(form);
});
