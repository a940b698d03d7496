// Saves the fields of `data-live` forms as they change: every change, one at a time and in order.
import { send } from "./api.js";

const waiting = [];
const savedValues = new WeakMap();
const failedForms = new Set();
let sending = null;
let saving = Promise.resolve();

/** Settles once the changes made so far have been answered. */
export const allSaved = () => saving;

/** `body` holds this field alone: the others may be behind what the server has. */
export function save(field, body) {
  const { form, value, checked } = field;
  waiting.push({ field, form, body, value, checked });
  saving = saving.then(sendNext);
}

const deliver = ({ dataset }, body) => send(dataset.post, body, dataset.method, { keepalive: true });

/** A region's fields are redrawn as the server has them. Those in a sheet are not. */
const redrawn = (field) => field.closest("[data-region]");

async function sendNext() {
  sending = waiting.shift();
  if (!sending) return;
  const { field, form, body, value } = sending;
  if (!(await deliver(form, body))) failedForms.add(form);
  else if (!redrawn(field)) savedValues.set(field, value);
  sending = null;
  if (waiting.length) return;
  failedForms.forEach(showSaved);
  failedForms.clear();
}

function showSaved(form) {
  form.reset();
  for (const field of form.elements) if (savedValues.has(field)) field.value = savedValues.get(field);
}

// The frame that an earlier change brings must not take a later one off the screen.
document.addEventListener("shown", () => {
  for (const { field, value, checked } of sending ? [sending, ...waiting] : waiting) {
    if (redrawn(field)) Object.assign(field, { value, checked });
  }
});

// A page that is closing cannot wait for answers, so each form's last changes go together.
addEventListener("pagehide", () => {
  const bodies = new Map();
  for (const { form, body } of waiting.splice(0)) bodies.set(form, { ...bodies.get(form), ...body });
  for (const [form, body] of bodies) deliver(form, body);
});
