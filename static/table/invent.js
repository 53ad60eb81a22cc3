// The drawer in which the GM invents: its tabs, and a handout's picture.
const drawer = document.getElementById("drawer");
const pictures = new WeakMap(); // by form
const handoutForm = () => document.getElementById("new-handout");

// Every form comes with the drawer: a phone raises its keyboard only for a focus that a tap gives at once.
function turnTo(form) {
  for (const tab of drawer.querySelectorAll(".folder-tabs button")) {
    const id = tab.getAttribute("aria-controls");
    tab.setAttribute("aria-pressed", id === form.id);
    document.getElementById(id).hidden = id !== form.id;
  }
  form.querySelector("[data-draft]").focus();
}

function draw(bitmap, canvas, longestSide) {
  const scale = Math.min(1, longestSide / Math.max(bitmap.width, bitmap.height));
  canvas.width = Math.ceil(bitmap.width * scale);
  canvas.height = Math.ceil(bitmap.height * scale);
  const pen = canvas.getContext("2d");
  pen.fillStyle = "white"; // a JPEG has no transparency
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.imageSmoothingQuality = "high";
  pen.drawImage(bitmap, 0, 0, canvas.width, canvas.height);
  bitmap.close();
}

// The CSP allows no blob: address for an <img>, so the preview is a canvas. It is sent in place of a file that is
// too big for one request, or that only the browser can read.
async function take(file) {
  const form = handoutForm();
  const { most, side } = form.querySelector(".pasting").dataset;
  const error = form.querySelector("[data-unreadable]");
  const canvas = form.querySelector("canvas");
  if (form.hidden) turnTo(form);
  const bitmap = await createImageBitmap(file).catch(() => null);
  error.textContent = bitmap ? "" : error.dataset.unreadable;
  if (!bitmap) return;
  draw(bitmap, canvas, Number(side));
  const willDo = file.size <= Number(most) && form.querySelector("[type=file]").accept.split(",").includes(file.type);
  pictures.set(form, willDo ? file : await new Promise((done) => canvas.toBlob(done, "image/jpeg", 0.92)));
  canvas.parentElement.hidden = false;
}

drawer.addEventListener("click", ({ target }) => {
  const tab = target.closest(".folder-tabs button");
  if (tab) turnTo(document.getElementById(tab.getAttribute("aria-controls")));
  if (target.matches(".pasted button")) {
    pictures.delete(target.form);
    target.parentElement.hidden = true;
    target.form.querySelector("[type=file]").focus();
  }
});

drawer.addEventListener("change", ({ target }) => {
  if (!target.matches(".pasting [type=file]") || !target.files.length) return;
  take(target.files[0]);
  target.value = ""; // so that the same file can be chosen again
});

function takeFrom(event, transfer) {
  if (!handoutForm() || !transfer.files.length) return;
  event.preventDefault();
  take(transfer.files[0]);
}

// A word processor copies a picture of the words along with them.
drawer.addEventListener("paste", (event) => {
  const { types } = event.clipboardData;
  if (!(types.includes("text/plain") && types.includes("text/html"))) takeFrom(event, event.clipboardData);
});
drawer.addEventListener("drop", (event) => takeFrom(event, event.dataTransfer));
drawer.addEventListener("dragover", (event) => handoutForm() && event.preventDefault());

drawer.addEventListener("formdata", ({ target, formData }) => {
  if (pictures.has(target)) formData.set("upload", pictures.get(target), "picture");
});
