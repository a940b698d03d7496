// Saves edits as they are made: every one, one at a time and in order.
import { ask, tell } from "./api.js";

const RECHECK_MS = 3000;
const waiting = [];
const failedForms = new Set();
const halfTyped = new WeakSet();
let sending = null;
let saving = Promise.resolve();

/** Settles once the changes made so far have been answered. */
export const allSaved = () => saving;

/** `body` holds this field alone: the others may be behind what the server has. */
export function save(field, body) {
  const { form, value, checked } = field;
  enqueue({ source: form, body, field, value, checked });
}

/** A press that changes something by a step. Each counts, however quickly they come. */
export function saveStep(url, body) {
  enqueue({ source: { dataset: { post: url, method: "PATCH" } }, body });
}

function enqueue(change) {
  waiting.push(change);
  saving = saving.then(sendNext);
}

const deliver = ({ dataset }, body) => ask(dataset.post, body, dataset.method, { keepalive: true });
const unanswered = () => (sending ? [sending, ...waiting] : waiting);

/** A region's fields are redrawn as the server has them. Those in a sheet are not. */
const redrawn = (element) => element.closest("[data-region]");

async function sendNext() {
  sending = waiting.shift();
  if (!sending) return;
  const { source, body, field } = sending;
  const { answer, error, lost } = await deliver(source, body);
  sending = null;
  if (!answer) tell(error);
  if (field && !redrawn(field)) {
    showHeld(source, answer);
    if (lost) recheck(source);
  } else if (field && !answer) {
    failedForms.add(source);
  }
  if (waiting.length) return;
  for (const form of failedForms) form.reset();
  failedForms.clear();
}

/** Show what the server last said of each field, unless a newer value is typed or on its way. */
function showHeld(form, answer) {
  for (const field of form.elements) {
    if (!field.name) continue;
    field.dataset.held = answer?.[field.name] ?? field.dataset.held ?? drawnValue(field);
    if (!halfTyped.has(field) && !unanswered().some((each) => each.field === field)) field.value = field.dataset.held;
  }
}

const drawnValue = (field) => field.defaultValue ?? field.querySelector("[selected]").value;

/** A change whose answer was lost may have been made. An empty one asks what the server holds. */
async function recheck(form) {
  const before = allSaved();
  await before;
  const { answer, temporary } = await deliver(form, {});
  if (answer && before === allSaved()) showHeld(form, answer);
  else if ((answer || temporary) && form.checkVisibility?.() !== false) setTimeout(recheck, RECHECK_MS, form);
}

document.addEventListener("input", ({ target }) => halfTyped.add(target));
for (const name of ["change", "focusout"]) document.addEventListener(name, ({ target }) => halfTyped.delete(target));

// The frame that an earlier change brings must not take a later one off the screen.
document.addEventListener("shown", () => {
  for (const { field, value, checked } of unanswered()) {
    if (field && redrawn(field)) Object.assign(field, { value, checked });
  }
});

// A page that is closing cannot wait for answers, so each form's last changes go together.
addEventListener("pagehide", () => {
  const bodies = new Map();
  for (const { source, body } of waiting.splice(0)) bodies.set(source, { ...bodies.get(source), ...body });
  for (const [source, body] of bodies) deliver(source, body);
});
