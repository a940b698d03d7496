// The strategy card's two controls.
const rounds = document.getElementById("rounds");

rounds.addEventListener("change", () => rounds.form.submit());
// Back can restore this page with the list still showing the choice that left it.
addEventListener("pageshow", (event) => event.persisted && rounds.form.reset());
document.getElementById("print").addEventListener("click", () => print());
