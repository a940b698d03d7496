// The crib's forms that lead back to its table.

// A character's virtues go as one object.
document.addEventListener(
  "submit",
  ({ target: form }) => {
    if (!form.matches("[data-character]")) return;
    const rows = [...form.querySelectorAll(".virtues > div")].map(({ children: [name, rank] }) => [name.value.trim(), Number(rank.value)]);
    form.dataset.body = JSON.stringify({ virtues: Object.fromEntries(rows.filter(([name]) => name)) });
  },
  { capture: true },
);

document.addEventListener("answered", ({ target, detail }) => {
  if (target.matches("[data-real-dice]")) location.assign(`${detail.page}#real-dice`);
  if (!target.closest("[data-character]")) return;
  const sheet = target.closest("dialog");
  if (sheet) sheet.close();
  else location.assign(location.pathname.replace("/characters", ""));
});
