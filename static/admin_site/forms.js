// The admin's forms: more rows, and a warning before typed text is lost.

export function addRow(rows) {
  const blank = rows.querySelector("template");
  const total = rows.querySelector(`[name="${rows.dataset.rows}-TOTAL_FORMS"]`);
  blank.insertAdjacentHTML("beforebegin", blank.innerHTML.replaceAll("__prefix__", total.value));
  total.value = Number(total.value) + 1;
  return blank.previousElementSibling;
}

// A refused form opens at what is wrong with it.
export function showFault(form) {
  form.querySelector("[aria-invalid=true]")?.focus({ preventScroll: true });
  form.querySelector("[aria-invalid=true], p.error")?.scrollIntoView({ block: "center" });
}

document.addEventListener("click", ({ target }) => {
  const rows = target.closest("[data-add-row]")?.closest("[data-rows]");
  if (rows) addRow(rows).querySelector("input:not([type=hidden]), select").focus();
});

document.addEventListener("input", ({ target }) => {
  const form = target.closest("form[data-draft]");
  if (form) form.dataset.draft = "unsaved";
});

document.addEventListener("submit", ({ target }) => {
  if (target.matches("[data-draft]:not([hx-post])")) target.dataset.draft = "";
});

addEventListener("beforeunload", (event) => {
  if (document.querySelector("[data-draft=unsaved]")) event.preventDefault();
});

for (const form of document.querySelectorAll("[data-draft=unsaved]")) showFault(form);
