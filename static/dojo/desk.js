// A start time is typed in the director's own time zone, which only their browser knows.
document.addEventListener("input", ({ target }) => {
  if (target.id === "local-start") target.form.elements.at.value = target.value && new Date(target.value).toISOString();
});
