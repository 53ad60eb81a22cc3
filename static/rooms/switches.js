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
