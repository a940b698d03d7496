// Shows as many seats as there are players, and only the fields that each seat needs.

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

form.addEventListener("change", arrange);
addEventListener("pageshow", arrange);
arrange();
