// Keeps a tab's errors from one page to the next, for the test to read.
{
  // Leaving a page fails whatever it was still fetching.
  let leaving = false;
  addEventListener("beforeunload", () => {
    leaving = true;
  });
  const keep = (text) => leaving || sessionStorage.setItem("errors", `${sessionStorage.errors ?? ""}${text}\n`);
  console.error = (...parts) => keep(parts.join(" "));
  addEventListener("unhandledrejection", ({ reason }) => keep(reason));
  addEventListener(
    "error",
    ({ message, filename, target }) =>
      keep(message ? `${message} (${filename})` : `Failed to load ${target.outerHTML}`),
    true,
  );
}
