// An effect's form shows only the fields and targets that suit its choices. The options say which those are.

const chosen = (select) => select.selectedOptions[0]?.dataset ?? {};
const listed = (text = "") => text.split(" ");

export function narrowAsChosen(form) {
  const { occasion, what, target, foe, amount, words } = form.elements;
  const wholeLists = new Map([target, foe].map((select) => [select, select.cloneNode(true)]));

  // Safari ignores `hidden` on an option, so the list is made again without those that don't suit.
  function narrow(select, suits) {
    const { value } = select;
    const list = wholeLists.get(select).cloneNode(true);
    for (const option of list.querySelectorAll("[data-sort]")) if (!suits(option)) option.remove();
    for (const group of list.querySelectorAll("optgroup")) if (!group.children.length) group.remove();
    select.replaceChildren(...list.children);
    select.value = value;
    if (select.selectedIndex < 0) select.value = "";
  }

  function update() {
    const effect = chosen(what);
    const needs = [...listed(chosen(occasion).needs), ...listed(effect.needs)];
    for (const detail of form.querySelectorAll("[data-detail]")) {
      detail.closest(".field").hidden = !needs.includes(detail.name);
      const line = detail.closest(".line");
      line.hidden = [...line.children].every((field) => field.hidden);
    }
    const fight = occasion.value.split(":")[1];
    narrow(target, (option) => listed(effect.sorts).includes(option.dataset.sort));
    narrow(foe, ({ value }) => !value.includes("/") || value.startsWith(`${fight}/`) || value === foe.value);
    if (effect.amount) amount.labels[0].textContent = effect.amount;
    if (effect.words) words.labels[0].textContent = effect.words;
    if (effect.longest) words.maxLength = effect.longest;
    words.rows = words.classList.toggle("one-line", what.value !== "tell") ? 1 : 4;
  }

  words.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing || !words.matches(".one-line")) return;
    event.preventDefault();
    form.requestSubmit(form.elements._save);
  });
  occasion.addEventListener("change", update);
  what.addEventListener("change", update);
  update();
}
