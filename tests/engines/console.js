// Keeps a tab's errors from one page to the next, for the test to read.
{
  const keep = (text) => sessionStorage.setItem("errors", `${sessionStorage.getItem("errors") ?? ""}${text}\n`);
  console.error = (...parts) => keep(parts.join(" "));
  addEventListener("unhandledrejection", ({ reason }) => keep(reason));
  addEventListener(
    "error",
    ({ message, filename, target }) =>
      keep(message ? `${message} (${filename})` : `Failed to load ${target.outerHTML}`),
    true,
  );
}
