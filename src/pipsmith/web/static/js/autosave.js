// Saves edits as they are made: every one, one at a time and in order.
import { ask, tell } from "./api.js";

const RECHECK_MS = 3000;
const LINGER_MS = 2000;
const waiting = [];
const failedForms = new Set();
const halfTyped = new WeakSet();
let sending = null;
let lingering = null;
let saving = Promise.resolve();

/** Settles once the changes made so far have been answered. */
export const allSaved = () => saving;

/** `body` holds this field alone: the others may be behind what the server has. */
export function save(field, body) {
  const { form, value, checked } = field;
  if (lingering && [lingering.field, lingering.partner].includes(field)) {
    Object.assign(lingering.body, body);
    if (field === lingering.partner) release();
    return;
  }
  release();
  const change = { source: form, body, field, value, checked, partner: form.elements[field.dataset.waitsFor] };
  if (change.partner) linger(change);
  enqueue(change);
}

/** A sheet's field that `data-waits-for` another gives it a moment to change too, so that both go as one. */
function linger(change) {
  lingering = change;
  const released = new Promise((resolve) => (change.go = resolve));
  saving = saving.then(() => released);
  // An open list is still being chosen from. `:is` forgives a browser that has no `:open`.
  change.timer = setInterval(() => change.partner.matches(":is(:open)") || release(), LINGER_MS);
}

function release() {
  clearInterval(lingering?.timer);
  lingering?.go();
  lingering = null;
}

// A press on the partner's label takes the focus there by way of the sheet.
document.addEventListener("focusin", ({ target }) => target.contains(lingering?.partner ?? null) || release());
for (const name of ["close", "visibilitychange"]) document.addEventListener(name, release, true);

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
    const onItsWay = unanswered().some((each) => each.field === field || each.partner === field);
    if (!halfTyped.has(field) && !onItsWay) field.value = field.dataset.held;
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
// One that is `data-refusable` goes alone, or its refusal would take the others with it.
addEventListener("pagehide", () => {
  const requests = new Map();
  for (const { source, body, field } of waiting.splice(0)) {
    const group = field?.matches("[data-refusable]") ? field : source;
    requests.set(group, { source, body: { ...requests.get(group)?.body, ...body } });
  }
  for (const { source, body } of requests.values()) deliver(source, body);
});
