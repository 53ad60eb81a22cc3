// Refuses a file that is sent whole and is over its input's `data-most`: the server would hang up on it.
addEventListener(
  "change",
  (event) => {
    const input = event.target;
    if (!input.matches("[type=file][data-most]")) return;
    const tooBig = input.files[0]?.size > Number(input.dataset.most);
    input.form.querySelector("[role=alert]").textContent = tooBig ? input.dataset.tooBig : "";
    if (!tooBig) return;
    input.value = "";
    event.stopPropagation();
  },
  true,
);
