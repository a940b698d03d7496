// Uses the ticket after the # in this page's address. It stays there until it works, so a reload can try again.
import { ask } from "./api.js";

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;
const [button, reason, kept, refused] = ["enter", "reason", "kept", "refused"].map((id) => document.getElementById(id));
let asking = false;

/** A secret of this tab's. If the answer is lost on the way, it lets the ticket be used again. */
function newAttempt() {
  const fresh = crypto.getRandomValues(new Uint32Array(6)).join("-");
  try {
    return (sessionStorage.attempt ??= fresh);
  } catch {
    return fresh;
  }
}
const attempt = newAttempt();

async function enter() {
  if (asking) return;
  asking = true;
  reason.textContent = "";
  const body = { ticket: location.hash.slice(1), attempt, careful: true };
  const { answer, error, temporary } = await ask("/api/tickets/redeem", body);
  if (answer) return location.replace(answer.page);
  asking = false;
  reason.textContent = error;
  button.textContent = "Try again";
  button.hidden = kept.hidden = !temporary;
  refused.hidden = temporary;
}

button.addEventListener("click", enter);
addEventListener("hashchange", () => location.reload());
// Mail scanners run a link's scripts, but cannot reach this computer's own address.
// Only the browser can tell: behind a proxy or a tunnel, every request reaches the server from loopback.
if ("atOnce" in button.dataset && LOOPBACK.test(location.hostname)) enter();
