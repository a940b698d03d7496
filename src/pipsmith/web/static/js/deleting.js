// The answers to a question in `templates/deleting/`, and leaving a room that has gone.
import { ask, tell } from "./api.js";

/** What was to be deleted is not there, as after a try whose answer was lost. */
const DONE_ALREADY = [401, 404];
const CONFLICT = 409;
const UNANSWERED = "No answer came, so this may or may not be done. It is safe to press again.";
/** The button of a deletion that may have been made. */
let pressed = null;
let leaving = false;

export function clearStorage() {
  try {
    localStorage.clear();
    sessionStorage.clear();
  } catch {
    // With storage blocked, nothing was kept.
  }
}

function finish({ dataset: { destroys, then } }) {
  if (leaving) return;
  leaving = true;
  if (destroys === "/api/me") clearStorage();
  if (!document.querySelector("main .lines")) return location.replace(then);
  // A list is shown again from the same place.
  history.replaceState(null, "", new URL(then, location).hash);
  location.reload();
}

export const isDeleting = () => Boolean(pressed?.dataset.then);

/** The socket may say that the room has gone before the answer to this page's own deletion does. */
export function leaveRoom(room) {
  if (isDeleting()) finish(pressed);
  else location.replace(`/rooms/${room}/gone`);
}

async function destroy(button) {
  if (button.ariaBusy) return;
  const question = button.closest(".question");
  const [problem, safe] = ["[role=alert]", "[data-declines]"].map((each) => question.querySelector(each));
  pressed = button;
  button.ariaBusy = "true";
  // It is too late to keep anything.
  safe.disabled = true;
  problem.textContent = "";
  const { answer, error, status, lost } = await ask(button.dataset.destroys, {}, "DELETE");
  const done = answer || DONE_ALREADY.includes(status);
  if (done && button.dataset.then) return finish(button);
  if (!lost) pressed = null;
  button.ariaBusy = null;
  safe.disabled = false;
  // After a conflict, the question no longer says what would happen.
  if (done || status === CONFLICT) decline(button);
  if (done) return;
  const words = lost ? UNANSWERED : error;
  if (button.checkVisibility?.() === false) tell(words);
  else problem.textContent = words;
}

function decline(button) {
  if (button.closest("dialog")) button.closest("dialog").close();
  else if (button.isConnected) location.replace("/");
}

document.getElementById("sheet").addEventListener("close", () => {
  if (!pressed?.ariaBusy) pressed = null;
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-destroys], [data-declines]");
  if (button?.dataset.destroys) destroy(button);
  else if (button) decline(button);
});
