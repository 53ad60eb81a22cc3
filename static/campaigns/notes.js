// The page for pasting notes. The server does all the reading; this keeps the text safe and the preview fresh.
const form = document.getElementById("notes-form");
const [box, fault, tally, preview, picker, encoding] = ["text", "fault", "tally", "preview", "file", "encoding"].map(
  (name) => document.getElementById(`notes-${name}`),
);
const fileName = form.elements.namedItem("name");
const PAUSE_MS = 350;
const DRAFT = `${form.dataset.draft}:${location.pathname}`;
let timer;
let converting; // a paste or a file that is on its way to the box
let previewing = Promise.resolve();
let aside = ""; // said of the last paste, until the next

// Answers with {html}, or with the server's JSON, or with {refusal} if anything goes wrong.
async function post(address, body) {
  const headers = { "HX-Request": "true", "X-CSRFToken": form.elements.csrfmiddlewaretoken.value };
  try {
    const response = await fetch(address, { method: "POST", body, headers, redirect: "manual" });
    if (response.ok) {
      const isJson = response.headers.get("Content-Type").includes("json");
      return isJson ? await response.json() : { html: await response.text() };
    }
  } catch {
    // The server is out of reach.
  }
  return { refusal: form.dataset.failed };
}

// Text far past the limit is sent only as far as it takes to be refused.
function fields() {
  const body = new FormData(form);
  body.set("text", box.value.slice(0, 2 * Number(form.dataset.mostLetters) + 2));
  return body;
}

// In this tab only, since notes are secret.
function keepDraft(text) {
  try {
    sessionStorage.setItem(DRAFT, JSON.stringify([text, text && fileName.value]));
  } catch {
    // Without storage, the text lasts until the page is left.
  }
}

function restoreDraft() {
  try {
    if (!box.value) [box.value, fileName.value] = JSON.parse(sessionStorage.getItem(DRAFT)) ?? ["", ""];
  } catch {
    // As above.
  }
}

function changed() {
  if (!box.value) fileName.value = "";
  keepDraft(box.value);
  clearTimeout(timer);
  timer = setTimeout(() => {
    previewing = previewing.then(showPreview); // one at a time, so that none overtakes another
  }, PAUSE_MS);
}

async function showPreview() {
  const body = fields();
  body.set("preview", "1");
  body.delete("idempotency_key");
  const { html = "", refusal = "" } = box.value.trim() ? await post(location.pathname, body) : {};
  const forecasts = [...preview.querySelectorAll("[data-forecast]")].filter((one) =>
    one.querySelector(".forecast-brief"),
  );
  const known = new Map(forecasts.map((one) => [one.dataset.forecast, one.innerHTML]));
  preview.innerHTML = html;
  for (const one of preview.querySelectorAll("[data-forecast]")) {
    if (known.has(one.dataset.forecast)) one.innerHTML = known.get(one.dataset.forecast);
  }
  preview.hidden = !html;
  window.htmx.process(preview);
  fault.textContent = refusal || aside;
  const counts = preview.querySelector("[data-tally]")?.textContent ?? "";
  if (tally.textContent !== counts) tally.textContent = counts;
}

// At the cursor, in a way that Ctrl+Z can take back. Browsers take minutes over a long text that way.
function insert(text) {
  box.focus();
  if (text.length > 20_000 || !document.execCommand("insertText", false, text)) {
    box.setRangeText(text, box.selectionStart, box.selectionEnd, "end");
  }
  changed();
}

function append(text) {
  box.setSelectionRange(box.value.length, box.value.length);
  insert(box.value.trim() ? `\n\n${text}` : text);
}

function asText(file, chosen = "") {
  if (file.size > Number(form.dataset.mostBytes)) return { refusal: form.dataset.tooBig };
  const body = new FormData();
  body.set("file", file);
  body.set("encoding", chosen);
  return post(form.dataset.asText, body);
}

// A code editor puts coloured HTML on the clipboard too, but its plain text is the Markdown.
function isRich(html, text) {
  if (/<h[1-6][\s>]/i.test(html)) return true;
  return Boolean(html) && text.trim().includes("\n") && !/^(#+ |===)/m.test(text) && !/white-space: pre;/.test(html);
}

async function pasteRich(html, plain) {
  const withoutPictures = html.replace(/src="data:[^"]*"/g, "");
  const { text, refusal } = await asText(new Blob(["<html>", withoutPictures]));
  if (refusal) aside = `${refusal} ${form.dataset.asPlain}`;
  else if (/<img\s/i.test(html)) aside = form.dataset.noPictures;
  insert(text ?? plain);
}

let opened = {}; // the last file, and its text, which reading it again replaces
async function open(file, again) {
  const { text, refusal = "", ask_encoding: asks } = await asText(file, encoding.value);
  encoding.parentElement.hidden = !asks;
  aside = "";
  fault.textContent = refusal;
  if (text && again && opened.text) box.value = box.value.replace(opened.text, "").trimEnd();
  opened = { file, text: text?.replace(/\r\n?/g, "\n") };
  if (!text) return;
  fileName.value ||= file.name.replace(/\.[^.]*$/, "");
  append(opened.text);
}

function choose(file) {
  encoding.value = "";
  if (file) converting = open(file, false);
}

box.addEventListener("paste", (event) => {
  const [html, plain] = ["text/html", "text/plain"].map((type) => event.clipboardData.getData(type));
  aside = "";
  if (!isRich(html, plain)) return;
  event.preventDefault();
  converting = pasteRich(html, plain);
});
box.addEventListener("drop", (event) => {
  if (!event.dataTransfer.files.length) return;
  event.preventDefault();
  choose(event.dataTransfer.files[0]);
});
box.addEventListener("input", changed);
form.elements.equal_succeeds?.addEventListener("change", changed);
document.getElementById("notes-choose").addEventListener("click", () => picker.click());
picker.addEventListener("change", () => {
  choose(picker.files[0]);
  picker.value = "";
});
encoding.addEventListener("change", () => {
  converting = open(opened.file, true);
});
document.getElementById("notes-example").addEventListener("click", () => {
  append([...document.querySelectorAll(".notes-guide dt")].map((line) => `${line.textContent}\n`).join("\n"));
});

preview.addEventListener("click", ({ target }) => {
  if (!target.dataset.line) return;
  const lines = box.value.split("\n").slice(0, Number(target.dataset.line));
  const end = lines.join("\n").length;
  // Browsers scroll to the cursor when the box takes the focus, but not to a selection.
  box.setSelectionRange(end, end);
  box.blur();
  box.focus();
  box.setSelectionRange(end - lines.at(-1).length, end);
});

form.addEventListener("submit", async (event) => {
  event.preventDefault();
  await converting;
  clearTimeout(timer);
  await previewing;
  const { address, refusal = "" } = await post(location.pathname, fields());
  fault.textContent = refusal;
  if (!address) return;
  keepDraft("");
  location.assign(address);
});

restoreDraft();
if (box.value) changed();
