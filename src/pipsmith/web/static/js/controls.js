// What a press or a form asks of the server.
import { send, tell } from "./api.js";
import { allSaved, save } from "./autosave.js";
import { reloadSheet } from "./dialogs.js";
import { sendForTable } from "./full_house.js";
import { change, play } from "./moves.js";
import { hurry } from "./stage.js";

const CONTROLS = "[data-moves], [data-post]:not(form), [data-copy]";
const OPENS_A_TABLE = /^\/api\/(rooms|records)$|\/retry$/;
const sending = new WeakSet();

document.addEventListener("click", (event) => {
  const control = event.target.closest(CONTROLS);
  if (!control || !confirmed(control)) return;
  const { moves, copy, shuts } = control.dataset;
  if (moves && shuts !== undefined) control.closest("dialog")?.close();
  if (moves) play(JSON.parse(moves), control);
  else if (copy !== undefined) copyText(copy);
  else post(control, JSON.parse(control.dataset.body ?? "{}"));
});

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (form.dataset.move) {
    event.preventDefault();
    playForm(form, event.submitter);
  } else if (form.dataset.post) {
    event.preventDefault();
    if (!("live" in form.dataset)) post(form, bodyOf(form, event.submitter));
  }
});

document.addEventListener("change", ({ target }) => {
  if (target.form?.hasAttribute("data-live") && target.reportValidity()) {
    save(target, { [target.name]: valueOf(target) });
  }
});

function disarm(controls = "*") {
  for (const each of document.querySelectorAll(`${controls}[data-armed]`)) delete each.dataset.armed;
}
// Only a move's warning is about the position. Others must outlast the moves of a quick bot.
document.addEventListener("moved", () => disarm("[data-moves]"));
document.addEventListener("close", () => disarm("dialog *"), true);

export function confirmed(control) {
  const ready = "armed" in control.dataset || !control.dataset.confirm;
  const warned = document.querySelector("[data-armed]");
  disarm();
  if (!ready) {
    control.dataset.armed = "";
    tell(`${control.dataset.confirm} Press again to confirm.`);
  } else if (warned) {
    tell("");
  }
  return ready;
}

async function post(source, body) {
  // While the dice are still moving, the dock is out of date, and a press only stops them.
  if (sending.has(source) || (source.closest("#actions") && hurry())) return;
  const { post: url, method, go, after, reload, shuts } = source.dataset;
  // The table's next frame can take the control away before the answer comes.
  const dialog = source.closest("dialog");
  sending.add(source);
  source.ariaBusy = "true";
  // A game must not start before the settings chosen for it. A change to a position goes at once.
  if (after === undefined) await allSaved();
  const deliver = after !== undefined ? change : OPENS_A_TABLE.test(url) ? sendForTable : send;
  const answer = await deliver(url, body, method);
  if (answer && go !== undefined) {
    // It stays in `sending`, so that an impatient second press makes no second table.
    addEventListener("pageshow", () => done(source), { once: true });
    return location.assign(go || answer.page);
  }
  done(source);
  if (!answer) return;
  if (shuts !== undefined) dialog?.close();
  if (reload !== undefined) reloadSheet();
  source.dispatchEvent(new CustomEvent("answered", { bubbles: true, detail: answer }));
}

function done(source) {
  sending.delete(source);
  source.ariaBusy = null;
}

function fieldsOf(form, submitter) {
  const sent = (field) => (field.matches("button") ? field === submitter : field.type !== "radio" || field.checked);
  return [...form.elements].filter((field) => field.name && !field.matches(":disabled, [data-unsent]") && sent(field));
}

function valueOf(field) {
  if (field.type === "checkbox") return field.checked;
  if (field.value === "") return field.dataset.empty;
  if (field.type === "number") return Number(field.value);
  return field.closest("[data-json]") ? JSON.parse(field.value) : field.value;
}

/** A field named `seats.0.name` goes where that path says. An empty one is left out,
 * unless it has a `data-empty` to send. */
function bodyOf(form, submitter) {
  const body = JSON.parse(form.dataset.body ?? "{}");
  for (const field of fieldsOf(form, submitter)) {
    const path = field.name.split(".");
    const last = path.pop();
    let place = body;
    path.forEach((step, n) => (place = place[step] ??= /^\d+$/.test(path[n + 1] ?? last) ? [] : {}));
    place[last] = valueOf(field);
  }
  return body;
}

/** The form's values are the move's words. An unticked box gives its `data-off`. */
async function playForm(form, submitter) {
  const word = (field) => (field.type === "checkbox" && !field.checked ? field.dataset.off : field.value);
  const move = [form.dataset.move, ...fieldsOf(form, submitter).map(word)].filter(Boolean).join(" ");
  if (await play([...JSON.parse(form.dataset.lead ?? "[]"), move], form)) form.reset();
}

async function copyText(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // A page on plain HTTP, as on a home network, has no clipboard API.
    const focused = document.activeElement;
    const field = Object.assign(document.createElement("textarea"), { value: text, className: "unseen" });
    focused.closest("dialog, body").append(field);
    field.select();
    const copied = document.execCommand("copy");
    field.remove();
    focused.focus();
    if (!copied) return tell(`Copy this: ${text}`);
  }
  tell("Copied.");
}
