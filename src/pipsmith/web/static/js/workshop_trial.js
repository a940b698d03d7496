// Try it: a dialog that shows a trial's progress and then its verdict. To close it is to cancel.
import { ask, tell } from "./api.js";
import { morph, parse } from "./morph.js";
import { askOf } from "./workshop_draft.js";

const RETRIES = 5;
const RETRY_MS = 1000;
const dialog = document.getElementById("trial");
/** The trial that is under way. */
let running = null;

dialog.addEventListener("close", () => {
  if (running) ask(`/api/trials/${running}`, {}, "DELETE");
  running = null;
});

dialog.addEventListener("click", ({ target }) => {
  if (target.closest("[data-close]")) dialog.close();
});

/** A request that is lost on a poor link does not lose the trial. */
async function news(trial) {
  for (let tries = 1; ; tries += 1) {
    const outcome = await ask(`/api/trials/${trial}`);
    if (!outcome.lost || tries === RETRIES) return outcome;
    await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
}

function draw({ html, done }) {
  morph(dialog.querySelector(".stack"), parse(html));
  if (!dialog.open) dialog.showModal();
  if (done) dialog.querySelector("h2").focus();
}

async function watch(trial) {
  running = trial;
  while (running === trial) {
    const { answer, error } = await news(trial);
    if (running !== trial) return;
    if (!answer || answer.done) running = null;
    if (answer) draw(answer);
    else showRefusal(error);
  }
}

/** It stays until it is read, as the designer may have looked away. */
function showRefusal(words) {
  dialog.querySelector(".so-far").replaceWith(Object.assign(document.createElement("p"), { className: "problem", role: "alert", textContent: words }));
  dialog.querySelector("[data-close]").textContent = "Close";
}

export const tryIt = async () => show(await askOf("trials"));
export const playMore = async (trial) => show(await ask(`/api/trials/${trial}/more`));

function show({ answer, error }) {
  if (!answer) return tell(error);
  draw(answer);
  if (!answer.done && running !== answer.trial) watch(answer.trial);
}
