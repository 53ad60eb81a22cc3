// What is typed or picked in a panel's forms. It is kept even if a frame takes the form away and brings it back.
const typed = new Map(); // input id -> text
const picked = new Set(); // radio ids

document.addEventListener("input", ({ target: input }) => {
  if (!input.id || input.matches("dialog :not([data-draft])")) return;
  if (input.type === "radio") {
    for (const other of input.form?.elements ?? []) if (other.name === input.name) picked.delete(other.id);
    picked.add(input.id);
  } else if (input.selectionStart !== null && input.selectionStart !== undefined) {
    typed.set(input.id, input.value);
  }
});

function restore() {
  for (const [id, text] of typed) {
    const input = document.getElementById(id);
    if (input?.value === "") input.value = text;
  }
  for (const id of picked) {
    const radio = document.getElementById(id);
    if (radio) radio.checked = true;
  }
}

document.addEventListener("htmx:after:swap", restore);

// A half-typed line outlasts Back and a reload too: in this tab only, since it may be a whisper.
const isChat = ([id]) => id === "say-text";
const STORE = `drafts:${location.pathname}`;
try {
  for (const [id, text] of JSON.parse(sessionStorage.getItem(STORE)) ?? []) typed.set(id, text);
  addEventListener("pagehide", () => sessionStorage.setItem(STORE, JSON.stringify([...typed].filter(isChat))));
  restore();
} catch {
  // Without storage, they last until the page is left.
}

// A form that is sent at every change shows what the server holds. A morph only sets the `checked` attribute,
// which a browser ignores once the box has been clicked, so the next change would send the stale tick again.
const observer = new MutationObserver((mutations) => {
  for (const { target: input } of mutations) {
    if (input.form?.matches('[hx-trigger="change"]')) {
      input.checked = input.defaultChecked;
    }
  }
});

observer.observe(document.body, { subtree: true, attributeFilter: ["checked"] });

// The chat box is a textarea because an input would join pasted lines, and a whisper on the second would be
// said aloud. Enter still sends.
document.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
  if (!event.target.matches(".chat-form textarea")) return;
  event.preventDefault();
  event.target.form.requestSubmit();
});

// Removes only what was sent: the next words may already be in the box.
export function clearSent({ form, body }) {
  for (const name of form?.dataset.clear?.split(" ") ?? []) {
    // elements["item"] would be a method. A box that several forms include is found by its id.
    const input = form.elements.namedItem(name) ?? document.getElementById(name);
    const sent = body.get(name);
    if (!input?.value.startsWith(sent)) continue;
    input.value = input.value.slice(sent.length);
    typed.delete(input.id);
  }
}
