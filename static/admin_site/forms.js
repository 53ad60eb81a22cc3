// The admin's forms: more rows, and a warning before typed text is lost.

document.addEventListener("click", ({ target }) => {
  const rows = target.closest("[data-add-row]")?.closest("[data-rows]");
  if (!rows) return;
  const blank = rows.querySelector("template");
  const total = rows.querySelector(`[name="${rows.dataset.rows}-TOTAL_FORMS"]`);
  blank.insertAdjacentHTML("beforebegin", blank.innerHTML.replaceAll("__prefix__", total.value));
  total.value = Number(total.value) + 1;
  blank.previousElementSibling.querySelector("input:not([type=hidden]), select").focus();
});

// Not every browser unfolds what a link leads into.
document.addEventListener("click", ({ target }) => {
  const folded = target.hash && document.getElementById(target.hash.slice(1))?.closest("details");
  if (folded) folded.open = true;
});

document.addEventListener("input", ({ target }) => {
  if (target.form?.matches("[data-draft]")) target.form.dataset.draft = "unsaved";
});

document.addEventListener("submit", ({ target }) => {
  if (target.matches("[data-draft]")) target.dataset.draft = "";
});

addEventListener("beforeunload", event => {
  if (document.querySelector("[data-draft=unsaved]")) event.preventDefault();
});

// A refused form opens at what is wrong with it.
document.querySelector("[data-draft] [aria-invalid=true], [data-draft] p.error")?.scrollIntoView({ block: "center" });
