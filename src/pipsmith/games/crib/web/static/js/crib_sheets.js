// The crib's forms that lead back to its table.

const virtueRows = (form) => [...form.querySelectorAll(".virtues > div")].map((row) => [...row.children]);
const changed = (field) => (field.matches("select") ? !field.selectedOptions[0].defaultSelected : field.value !== field.defaultValue);

// Only what was changed is sent, as the rest may be out of date. A character's virtues go as one object.
document.addEventListener(
  "submit",
  ({ target: form }) => {
    if (!form.matches("[data-character]")) return;
    for (const field of form.querySelectorAll("[name]")) field.toggleAttribute("data-unsent", !changed(field));
    const rows = virtueRows(form);
    const named = rows.map(([name, rank]) => [name.value.trim(), Number(rank.value)]).filter(([name]) => name);
    form.dataset.body = JSON.stringify(rows.flat().some(changed) ? { virtues: Object.fromEntries(named) } : {});
  },
  { capture: true },
);

// An object holds a name once, so the server would never see the second.
document.addEventListener("input", ({ target: { form } }) => {
  if (!form?.matches("[data-character]")) return;
  const taken = new Set();
  for (const [field] of virtueRows(form)) {
    const name = field.value.trim();
    field.setCustomValidity(name && taken.has(name) ? `There is already a virtue called ${name}. Choose another name.` : "");
    taken.add(name);
  }
});

document.addEventListener("answered", ({ target, detail }) => {
  if (target.matches("[data-real-dice]")) location.assign(`${detail.page}#real-dice`);
  if (!target.closest("[data-character]")) return;
  const sheet = target.closest("dialog");
  if (sheet) sheet.close();
  else location.assign(location.pathname.replace("/characters", ""));
});
