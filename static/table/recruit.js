const builder = document.getElementById("builder");
const chosen = () => [...builder.querySelectorAll(".stat-row :checked")];
let before = chosen();

// Giving a stat a number hands its old one to whichever stat had that number.
builder.addEventListener("change", ({ target }) => {
  if (!target.matches(".stat-row [type=radio]")) return;
  const old = before.find((radio) => radio.name === target.name);
  const rival = before.find((radio) => radio.value === target.value);
  if (old && rival) target.form.elements[rival.name].value = old.value;
  before = chosen();
});

// Also on `pageshow`, since Back restores the choice with no `change`.
for (const event of ["change", "pageshow"]) {
  addEventListener(event, () => {
    document.getElementById("chosen-face").src = document.querySelector("[name=portrait]:checked + img").src;
  });
}

// Enter would send off an agent who is only half built.
builder.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("input")) event.preventDefault();
});
