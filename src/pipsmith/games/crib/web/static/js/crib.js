// Sends the next roll: a button says who rolls at what rank, and the form says the rest.
import { allSaved, saveStep } from "./autosave.js";
import "./crib_sheets.js";
import { entered } from "./keypad.js";
import { play } from "./moves.js";
import { hurry, markBusy } from "./stage.js";
import { sendToTable } from "./unanswered.js";

const page = document.body.dataset;
const form = () => document.getElementById("next-roll");
const typing = () => document.getElementById("typing");
const again = () => document.querySelector("#actions [data-roll]");
const number = (field) => (!field || field.value === "" ? undefined : Number(field.value));

function terms() {
  const { label, modifier, target, foe, double_runs, hide_target, secret } = form().elements;
  return {
    label: label.value,
    modifier: number(modifier),
    foe: number(foe),
    target: foe?.value ? undefined : number(target),
    double_runs: double_runs.checked,
    hide_target: hide_target?.checked,
    secret: secret?.checked,
  };
}

async function roll(pick, typed_dice) {
  // While the dice are still moving, a press only stops them.
  if (hurry() || "sent" in page) return false;
  const body = { ...terms(), ...JSON.parse(pick.roll), typed_dice, follows: Number(page.match) };
  page.sent = "";
  markBusy();
  // A bonus or a foe that has just been changed counts for this roll.
  await allSaved();
  const made = await sendToTable(form().dataset.url, body, "POST", () => {
    if (Number(page.match) === body.follows) return;
    clearTerms(body);
    typing().close();
  });
  if (!made) {
    delete page.sent;
    markBusy();
    return false;
  }
  clearTerms(body);
  return true;
}

/** These were for that roll alone, unless the next is already being typed. */
function clearTerms(body) {
  const { label, modifier } = form().elements;
  if (label.value === body.label) label.value = "";
  if (number(modifier) === body.modifier) modifier.value = "";
}

document.addEventListener("click", ({ target }) => {
  const { by, url } = target.closest(".stepper button")?.dataset ?? {};
  if (by) saveStep(url, { step: Number(by) });
});

// Real dice

if (location.hash === "#real-dice" && form()) form().elements.typed.checked = true;

let typedFor = null;
const typed = () => typing().querySelector("input").value;

function showTyped() {
  if (!typing()?.open) return;
  typing().querySelector("form").dataset.count = typedFor.dice;
  const dice = entered(typing().querySelector("form")).map(Number);
  typing().querySelectorAll(".slots svg").forEach((slot, n) => {
    slot.toggleAttribute("hidden", n >= typedFor.dice);
    slot.classList.toggle("wanted", n >= dice.length);
    slot.firstChild.setAttribute("href", `#kite-${dice[n] <= 10 ? dice[n] || 10 : "blank"}`);
  });
}

function press(button) {
  if (!form().reportValidity()) return;
  if (!form().elements.typed.checked) return roll(button.dataset);
  askForDice(button);
}

function askForDice(button) {
  typedFor = { ...button.dataset };
  typing().querySelector("form").reset();
  typing().showModal();
  showTyped();
}

// Dice that are taken back are typed again in the same dialog, for the same roll.
const retype = () => document.querySelector("#actions [data-key=retype]");
const retyped = (dice) => play([...JSON.parse(typedFor.lead), `dice ${dice}`], typing());
let retyping = Boolean(retype());

document.addEventListener("click", ({ target }) => retype()?.contains(target) && askForDice(retype()));
document.addEventListener("shown", () => {
  if (retype() && !retyping && !document.querySelector("dialog:modal")) askForDice(retype());
  if (!retype() && typedFor?.lead) typing().close();
  retyping = Boolean(retype());
});

document.addEventListener("click", (event) => {
  const button = event.target.closest("[data-roll]");
  if (!button) return;
  event.preventDefault();
  press(button);
});

document.addEventListener("submit", async (event) => {
  if (event.target === form()) return event.preventDefault();
  if (!event.target.closest("#typing")) return;
  event.preventDefault();
  if (await (typedFor.lead ? retyped(typed()) : roll(typedFor, typed()))) typing().close();
});

// The chance of the roll that is pointed at, or else of the last one again

const chances = new Map();

function oddsQuery(pick) {
  const { modifier = 0, target, double_runs } = terms();
  const foe = form().elements.foe?.selectedOptions[0];
  const aim = foe?.value ? foe.dataset.defence : target;
  const query = new URLSearchParams({ rank: pick.rank, modifier: modifier + Number(pick.modifier), double_runs });
  if (aim !== undefined) query.set("target", aim);
  return query;
}

function chanceOf(pick) {
  const url = `${form().dataset.odds}?${oddsQuery(pick)}`;
  if (!chances.has(url) && !("offline" in page)) {
    chances.set(url, "");
    fetch(url)
      .then((answer) => answer.json())
      .then(({ words }) => chances.set(url, words ?? "") && showChance())
      .catch(() => chances.delete(url));
  }
  return chances.get(url) ?? "";
}

function showChance() {
  if (!form()) return;
  const pick = (form().querySelector("[data-roll]:hover") ?? form().querySelector("[data-roll]:focus") ?? again())?.dataset;
  const words = pick && form().matches(":valid") ? chanceOf(pick) : "";
  form().querySelector(".chance").dataset.words = words && `Next roll, rank ${pick.rank}: ${words}`;
  // While a roll is open the form is away, and the link is that roll's own.
  const link = document.getElementById("all-odds");
  if (link && again() && !form().hidden) link.search = oddsQuery(again().dataset);
}

document.addEventListener("input", ({ target }) => {
  // A foe's defence is the target, so the one given last stands.
  const fields = form() && target.form === form() ? form().elements : {};
  if (target === fields.foe) fields.target.value = "";
  if (target === fields.target && fields.foe) fields.foe.value = "";
  showTyped();
  showChance();
});
for (const name of ["pointerover", "focusin"]) document.addEventListener(name, showChance);

document.addEventListener("shown", () => {
  // The form gives way to the arrangements, and must not take the focus with it.
  if (form()?.hidden && (document.activeElement === document.body || form().contains(document.activeElement))) {
    document.getElementById("board").focus({ preventScroll: true });
  }
  const dice = [...document.getElementsByName("in-hand")];
  if (dice.length && !dice.some((each) => each.checked)) dice[0].checked = true;
  showTyped();
  showChance();
});
