// Shows as many seats as there are players, and only the fields that each seat needs.
// Carries the choices over to another edition's or house's page.

const form = document.getElementById("set-up");

function arrange() {
  const rows = [...form.querySelectorAll(".seat-rows fieldset")];
  const count = Number(form.querySelector("[name=count]:checked")?.value ?? rows.length);
  rows.forEach((row, n) => (row.hidden = row.disabled = n >= count));
  const players = rows.slice(0, count).map((row) => row.querySelector("select").value);
  const guests = players.includes("open");
  players.forEach((player, n) => {
    const name = rows[n].querySelector("input");
    name.disabled = player !== "person";
    name.required = guests && n === players.indexOf("person");
    name.placeholder = { person: name.required ? "Your name" : "Name", open: "A friend" }[player] ?? "Automatic";
  });
  for (const each of document.querySelectorAll("[data-guests]")) each.hidden = (each.dataset.guests === "yes") !== guests;
  for (const each of form.querySelectorAll("[data-counts]")) each.hidden = !each.dataset.counts.split(" ").includes(String(count));
}

// Not in the address: a link with a seed is taken for someone else's, whose taste is ignored.
const CARRIED = "set-up-choices";
const fields = [...form.querySelectorAll("input[name], select[name]")];
const nameOf = (field) => (field.type === "radio" ? `${field.name}=${field.value}` : field.name);
const isTicked = (field) => ["radio", "checkbox"].includes(field.type);

function carry(link) {
  const choices = Object.fromEntries(fields.map((field) => [nameOf(field), isTicked(field) ? field.checked : field.value]));
  sessionStorage.setItem(CARRIED, JSON.stringify({ to: link.href, choices }));
}

function takeCarried() {
  const { to, choices } = JSON.parse(sessionStorage.getItem(CARRIED) ?? "{}");
  sessionStorage.removeItem(CARRIED);
  if (to !== location.href) return;
  for (const field of fields) {
    const choice = choices[nameOf(field)];
    if (choice === undefined || (field.type === "radio" && (!choice || field.disabled))) continue;
    field[isTicked(field) ? "checked" : "value"] = choice;
  }
}

for (const link of document.querySelectorAll("[data-keeps-choices]")) link.addEventListener("click", () => carry(link));
form.addEventListener("change", arrange);
addEventListener("pageshow", arrange);
arrange();
if (document.querySelector("[data-keeps-choices]")) {
  takeCarried();
  arrange();
}
