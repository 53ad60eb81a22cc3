// Sends the file of `uploads/field.html` piece by piece, and then its form with only the upload's key.
const TRIES = 5;
const PAUSE_MS = 1000;

class Refused extends Error {}

async function ask(url, options) {
  for (let attempt = 1; ; attempt++) {
    const response = await fetch(url, options).catch(() => null);
    if (response?.ok) return response.json();
    if (response?.status === 409) throw new Refused((await response.json()).refusal);
    const explained = response?.status === 503 && response.headers.get("Content-Type")?.startsWith("text/plain");
    if (explained && attempt === TRIES) throw new Refused(await response.text());
    if (attempt === TRIES || response?.status < 500) throw new Error();
    await new Promise(resume => setTimeout(resume, attempt * PAUSE_MS));
  }
}

async function send(file, beginUrl, token, onProgress) {
  const headers = { "X-CSRFToken": token };
  const { key, url, piece } = await ask(`${beginUrl}?size=${file.size}`, { method: "POST", headers });
  for (let offset = 0; offset < file.size; offset += piece) {
    await ask(`${url}?offset=${offset}`, { method: "PUT", headers, body: file.slice(offset, offset + piece) });
    onProgress(Math.min(1, (offset + piece) / file.size));
  }
  return key;
}

function show(field, state, text = "") {
  const status = field.querySelector("[role=status]");
  status.textContent = text;
  status.classList.toggle("error", state === "failed");
  const busy = state === "busy";
  field.querySelector("progress").hidden = !busy;
  // A disabled input is left out of the form, which is the point once the pieces have gone.
  for (const control of field.closest("form").querySelectorAll("[type=file], button")) control.disabled = busy;
}

function isTooBig(field) {
  return field.querySelector("[type=file]").files[0]?.size > Number(field.dataset.most);
}

function showChoice(field) {
  field.querySelector("[data-clear]").hidden = !field.querySelector("[type=file]").files.length;
  if (isTooBig(field)) show(field, "failed", field.dataset.tooBig);
  else show(field, "idle");
}

// The button that was pressed may be a screen away.
function fail(field, text) {
  show(field, "failed", text);
  field.querySelector("[type=file]").focus();
  field.scrollIntoView({ block: "center" });
}

async function sendThenSubmit(form, field, submitter) {
  const words = field.dataset;
  if (isTooBig(field)) return fail(field, words.tooBig);
  const [file] = field.querySelector("[type=file]").files;
  const progress = field.querySelector("progress");
  progress.value = 0;
  show(field, "busy", words.sending);
  try {
    const token = form.elements.csrfmiddlewaretoken.value;
    const key = await send(file, words.upload, token, share => {
      progress.value = share;
    });
    field.querySelector("[type=hidden][name=upload]").value = key;
    form.elements.file_name.value = file.name;
  } catch (error) {
    return fail(field, error instanceof Refused ? error.message : words.lost);
  }
  progress.removeAttribute("value");
  if (submitter) submitter.disabled = false; // or its name would be left out
  form.requestSubmit(submitter);
  show(field, "busy", words.reading);
}

document.addEventListener("change", ({ target }) => {
  const field = target.closest("[data-upload]");
  if (field) showChoice(field);
});

document.addEventListener("click", ({ target }) => {
  const field = target.closest("[data-clear]")?.closest("[data-upload]");
  if (!field) return;
  const input = field.querySelector("[type=file]");
  input.value = "";
  showChoice(field);
  input.focus();
});

// Other scripts hear only of the submission that follows the pieces, since this one may come to nothing.
addEventListener(
  "submit",
  event => {
    const field = event.target.querySelector("[data-upload]");
    if (!field?.querySelector("[type=file]:enabled")?.files.length) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    sendThenSubmit(event.target, field, event.submitter);
  },
  true,
);

// The Back button can bring the page back just as it was left.
addEventListener("pageshow", ({ persisted }) => {
  for (const field of persisted ? document.querySelectorAll("[data-upload]") : []) {
    show(field, "idle");
    field.querySelector("[type=hidden][name=upload]").value = "";
  }
});
