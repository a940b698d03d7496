// Sends moves, each against the position that the player was looking at.
import { send } from "./api.js";
import { pace } from "./motion.js";
import { setting } from "./settings.js";
import { hurry, markBusy } from "./stage.js";

const BEAT_MS = 320;
const page = document.body.dataset;
let holding = null;
let beat;

export function position() {
  return { match: Number(page.match), number: Number(page.number) };
}

/** Whether the moves were made. `control` may ask to be pressed again: see `onward`. */
export async function play(moves, control) {
  clearTimeout(beat);
  // While the dice are still moving, a press only stops them.
  if (hurry() || "sent" in page) return false;
  holding = control.dataset.hold ?? null;
  const { match, number } = position();
  page.sent = "";
  markBusy();
  const made = await send(`/api/rooms/${page.room}/matches/${match}/moves`, { moves, after: number });
  if (!made) {
    holding = null;
    delete page.sent;
    markBusy();
  }
  return Boolean(made);
}

/** Press what needs no decision: a held action that is still offered, or a forced move. */
function onward() {
  clearTimeout(beat);
  if ("busy" in page) return;
  const held = [...document.querySelectorAll("[data-hold]")].find((each) => each.dataset.hold === holding);
  const control = held ?? (setting("auto") && document.querySelector("[data-forced]"));
  if (!held) holding = null;
  if (control) beat = setTimeout(() => play(JSON.parse(control.dataset.moves), control), BEAT_MS * pace());
}

document.addEventListener("shown", onward);
document.addEventListener("setting", onward);
document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  holding = null;
  clearTimeout(beat);
});
