// A picture that is dropped on a part of the editor, or chosen for it, goes through that part's own form.

async function give(place, file) {
  const slot = place.matches("form") ? place.parentElement : place.querySelector(":scope > .slot");
  const wasOpen = slot.querySelector("[data-upload]");
  if (!wasOpen) await htmx.ajax("GET", place.dataset.drop, { source: slot, target: slot });
  const input = slot.querySelector("[data-upload] [type=file]");
  if (!input) return;
  const files = new DataTransfer();
  files.items.add(file);
  input.files = files.files;
  input.dispatchEvent(new Event("change", { bubbles: true }));
  input.closest("details")?.setAttribute("open", "");
  if (!wasOpen) input.form.requestSubmit(); // an open form may be half written
}

function placeUnder({ target }) {
  const form = target.closest?.(".slot form");
  return form?.querySelector("[data-upload]") ? form : target.closest?.("[data-drop]");
}

function mark(place) {
  for (const one of document.querySelectorAll(".dropping")) one.classList.remove("dropping");
  place?.classList.add("dropping");
}

// Anywhere on the page, or a picture that missed would be opened in the page's place.
document.addEventListener("dragover", (event) => {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  const place = placeUnder(event);
  event.dataTransfer.dropEffect = place ? "copy" : "none";
  mark(place);
});

document.addEventListener("dragleave", () => mark(null));

document.addEventListener("drop", (event) => {
  const [file] = event.dataTransfer.files;
  if (!file) return;
  event.preventDefault();
  mark(null);
  const place = placeUnder(event);
  if (place) give(place, file);
});

document.addEventListener("change", ({ target }) => {
  if (!target.matches(".picture input") || !target.files.length) return;
  give(target.closest("[data-drop]"), target.files[0]);
  target.value = "";
});
