// A server with no room for another table says when there may be some. Only a press asks again:
// a table must not open for someone who has walked away.
import { ask, tell } from "./api.js";

const UNAVAILABLE = 503;
const TICK_MS = 250;
/** It joins the page when it is first needed. */
const dialog = document.importNode(document.getElementById("full-house-plan").content.firstElementChild, true);
const [reason, clock, news, again] = ["reason", "clock", "news", "again"].map((name) => dialog.querySelector(`[data-${name}]`));

/** As `send`, for a request that opens a table. The page and all that was typed stay behind the dialog. */
export async function sendForTable(url, body, method) {
  for (let tries = 0; ; tries++) {
    const { answer = null, error, status, retryAfter } = await ask(url, body, method);
    again.ariaBusy = null;
    if (status !== UNAVAILABLE || !retryAfter) {
      dialog.close();
      if (!answer) tell(error);
      return answer;
    }
    if (tries && !dialog.open) return null;
    reason.textContent = error;
    news.textContent = tries ? "There is no room yet." : "";
    if (!(await pressedAgain(retryAfter))) return null;
    again.ariaBusy = "true";
    news.textContent = "";
  }
}

/** False if the dialog is closed instead. */
async function pressedAgain(seconds) {
  const listening = new AbortController();
  const { signal } = listening;
  const due = Date.now() + seconds * 1000;
  const tick = () => {
    const left = Math.ceil((due - Date.now()) / 1000);
    clock.textContent = left > 0 ? `Worth another try in ${left} s` : "Worth another try now";
    clock.nextElementSibling.style.setProperty("--v", `${Math.min(100, 100 - (100 * left) / seconds)}%`);
  };
  const ticking = setInterval(tick, TICK_MS);
  tick();
  if (!dialog.isConnected) document.body.append(dialog);
  if (!dialog.open) dialog.showModal();
  const pressed = await new Promise((resolve) => {
    again.addEventListener("click", () => resolve(true), { signal });
    dialog.addEventListener("close", () => resolve(false), { signal });
  });
  listening.abort();
  clearInterval(ticking);
  return pressed;
}
