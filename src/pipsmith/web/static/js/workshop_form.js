// The workshop's form. The server reads each draft and draws the form again, with any problems.
import { tell } from "./api.js";
import { confirmed } from "./controls.js";
import { morph, parse } from "./morph.js";
import { askOf, differsFromPage, draft, forget, startAgain, store } from "./workshop_draft.js";

const FIELDS = "[name], #house-name";
const TYPING_MS = 350;
const RETRY_MS = 3000;
const workshop = document.getElementById("workshop");
const houseName = document.getElementById("house-name");
const opened = new Set();
let version = 0;
let timer;

/** The server's answer, or null if there is none or more has been typed since. */
async function check(more = {}) {
  clearTimeout(timer);
  store();
  const asked = ++version;
  document.body.dataset.busy = "";
  const { answer, error, temporary } = await askOf("check", { opened: [...opened], ...more });
  if (asked !== version) return null;
  delete document.body.dataset.busy;
  if (!answer) {
    tell(error);
    if (temporary) timer = setTimeout(check, RETRY_MS);
    return null;
  }
  for (const [id, html] of Object.entries(answer.regions)) morph(document.getElementById(id), parse(html));
  // One that opened to show a problem must not close under the hand that puts it right.
  for (const each of workshop.querySelectorAll("[data-entry][aria-expanded=true]")) opened.add(each.dataset.entry);
  return answer;
}

function checkSoon() {
  version += 1;
  store();
  document.body.dataset.busy = "";
  clearTimeout(timer);
  timer = setTimeout(check, TYPING_MS);
}

function show(element) {
  element?.scrollIntoView({ block: "center" });
  element?.focus({ preventScroll: true });
}

const showFirstProblem = () => show(workshop.querySelector("[data-problem]"));

/** Whether the draft can be used. If not, the designer is shown why. */
export async function isSound() {
  const answer = await check();
  if (answer?.problems) showFirstProblem();
  return answer?.problems === 0;
}

/** A field that was typed in since the last answer does not follow the next by itself. */
async function redraw() {
  houseName.value = draft.name;
  if (!(await check())) return;
  for (const each of workshop.querySelectorAll("input[type=text][name]")) each.value = each.defaultValue;
  for (const each of workshop.querySelectorAll("select[name] option")) each.selected = each.defaultSelected;
}

async function addField(select) {
  const place = select.value;
  draft.typed[place] = select.selectedOptions[0].dataset.text;
  select.value = "";
  if (await check()) show(document.getElementById(`field-${place}`));
}

async function addEntry(form) {
  const input = form.querySelector("input");
  const answer = await check({ add: { to: form.dataset.addsTo, name: input.value } });
  if (!answer) return;
  const { place, name } = answer.added;
  draft.typed[`${place}.name`] = name;
  store();
  input.value = "";
  show(workshop.querySelector(`.entry[data-key="${place}"] [data-problem]`));
}

function take(field) {
  if (field === houseName) draft.name = field.value;
  else draft.typed[field.name] = field.type === "checkbox" ? String(field.checked) : field.value;
}

workshop.addEventListener("input", ({ target }) => {
  if (!target.matches(FIELDS)) return;
  take(target);
  checkSoon();
});

workshop.addEventListener("change", ({ target }) => {
  if (target.matches("[data-adds-field]") && target.value) addField(target);
});

workshop.addEventListener("submit", (event) => {
  if (!event.target.dataset.addsTo) return;
  event.preventDefault();
  addEntry(event.target);
});

document.addEventListener("click", ({ target }) => {
  const control = target.closest("button");
  const { entry, forget: place, firstProblem, startAgain: again } = control?.dataset ?? {};
  if (entry) {
    if (!opened.delete(entry)) opened.add(entry);
    check();
  } else if (place) {
    forget(place);
    redraw().then(() => document.getElementById(`field-${place}`)?.focus({ preventScroll: true }));
  } else if (firstProblem !== undefined) {
    showFirstProblem();
  } else if (again !== undefined && confirmed(control)) {
    startAgain();
    redraw();
  }
});

document.getElementById("trial").addEventListener("close", () => check());

// On a slow link, the form can be typed in before this script has come.
for (const field of workshop.querySelectorAll(FIELDS)) {
  const shown = field.options ? field.querySelector("[selected]")?.value : field.defaultValue;
  if (field.value !== shown) take(field);
}
if (differsFromPage()) redraw();
