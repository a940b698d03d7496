// Sends moves, each against the position that the player was looking at.
import { pace } from "./motion.js";
import { setting } from "./settings.js";
import { hurry, markBusy } from "./stage.js";
import { sendToTable } from "./unanswered.js";

const BEAT_MS = 320;
const page = document.body.dataset;
let beat;

/** `data-holding` names the stretch of play through which the page goes on pressing by itself. */
function hold(stretch) {
  if (stretch) page.holding = stretch;
  else delete page.holding;
}

export function position() {
  return { match: Number(page.match), number: Number(page.number) };
}

/** Ask for a change to the position that is shown. Until its outcome is, the table takes no other. */
export async function change(url, body, method) {
  clearTimeout(beat);
  // While the dice are still moving, a press only stops them.
  if (hurry() || "sent" in page) return null;
  const before = position();
  page.sent = "";
  markBusy();
  const answer = await sendToTable(url, { ...body, after: before.number }, method);
  if (!answer || answer.number === before.number) {
    hold(null);
    delete page.sent;
    markBusy();
  }
  return answer;
}

/** A lesson or a drill has no socket, so its next frame comes as the answer. */
async function answerExercise(moves) {
  const frame = await change(`/api${location.pathname}${location.search}`, { moves });
  if (frame) document.dispatchEvent(new CustomEvent("judged", { detail: frame }));
  return frame;
}

/** Whether the table has moved on. `control` may ask to be pressed again: see `onward`. */
export async function play(moves, control) {
  hold(control.dataset.hold);
  const answer = "exercise" in page ? answerExercise(moves) : change(`/api/rooms/${page.room}/matches/${position().match}/moves`, { moves });
  // The new position can come well before the answer, and the player starts on it at once.
  const moved = new Promise((resolve) => document.addEventListener("moved", resolve, { once: true }));
  return Boolean(await Promise.race([answer, moved]));
}

/** Press what needs no decision: a held action that is still offered, or a forced move. */
function onward() {
  clearTimeout(beat);
  if ("busy" in page) return;
  const held = [...document.querySelectorAll("[data-hold]")].find((each) => each.dataset.hold === page.holding);
  const control = held ?? (setting("auto") && document.querySelector("[data-forced]"));
  if (!held) hold(null);
  if (control) beat = setTimeout(() => play(JSON.parse(control.dataset.moves), control), BEAT_MS * pace());
}

document.addEventListener("shown", onward);
document.addEventListener("setting", onward);
document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  hold(null);
  clearTimeout(beat);
});
