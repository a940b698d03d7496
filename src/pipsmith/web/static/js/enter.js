// Uses the ticket after the # in this page's address.
import { send } from "./api.js";

const button = document.getElementById("enter");

async function enter() {
  const answer = await send("/api/tickets/redeem", { ticket: location.hash.slice(1) });
  if (answer) location.replace(answer.page);
  else document.getElementById("spent").hidden = false;
  button.hidden = true;
}

button.addEventListener("click", enter, { once: true });
addEventListener("hashchange", () => location.reload());
if ("atOnce" in button.dataset) enter();
