// A keypad writes in its form's text field, so tapping and typing can be mixed.
// It sends itself once it is full. A keypad of dice has `data-sides`.
import { frontDialog } from "./front.js";
import { plain } from "./numbers.js";
import { expectEnter } from "./presses.js";

const fieldOf = (form) => form.querySelector("input[type=text]");
const wordsIn = (form) => plain(fieldOf(form).value).match(/[^\s,;]+/g) ?? [];
const isFull = (form, words) => words.length === Number(form.dataset.count);

function endWord(field) {
  field.value = field.value.replace(/\S$/, "$& ");
}

function unpacked(form, face) {
  const isOneFace = (word) => /^[1-9]\d$/.test(word) && Number(word) <= Number(form.dataset.sides);
  const words = wordsIn(form).filter((word) => word.toLowerCase() !== "dice");
  return words.flatMap((word) => (isOneFace(word) ? word : word.match(face)));
}

/** What the form holds so far. For dice this follows core/typed_dice.py, which has the last word. */
export function entered(form) {
  if (!form.dataset.sides) return wordsIn(form);
  const singly = unpacked(form, /./g);
  return form.dataset.sides === "10" && !isFull(form, singly) ? unpacked(form, /10|./g) : singly;
}

function sendFull(form) {
  expectEnter();
  form.requestSubmit();
}

/** Add a word or, with none, take the last away. */
function press(form, word) {
  const words = entered(form);
  if (word === undefined) words.pop();
  else words.push(word);
  fieldOf(form).value = words.join(" ");
  fieldOf(form).dispatchEvent(new Event("input", { bubbles: true }));
  if (word !== undefined && isFull(form, words)) sendFull(form);
}

document.addEventListener("click", ({ target }) => {
  const key = target.closest("[data-type], [data-erase]");
  if (key) press(key.form, key.dataset.type);
});

/** On a ten-sided die, 1053646 is seven dice, but also the start of 10 5 3 6 4 6 9. */
function mayGoOn(form) {
  if (Number(form.dataset.sides) < 10) return false;
  return wordsIn(form).at(-1).endsWith("1") || !isFull(form, unpacked(form, /1\d|./g));
}

document.addEventListener("input", ({ target: { form }, data }) => {
  if (!form?.dataset.sides || !/^\d$/.test(data)) return;
  const dice = entered(form);
  if (!isFull(form, dice) || dice.some((face) => /\D/.test(face)) || mayGoOn(form)) return;
  sendFull(form);
});

// Someone who presses Enter after each card goes on to type the next.
document.addEventListener("submit", ({ target: form }) => {
  if (form.dataset.count && !form.dataset.sides) endWord(fieldOf(form));
});

// Where a face can have two digits, a digit is not yet a die, so it is typed and not pressed.
document.addEventListener("keydown", ({ key, target, ctrlKey, metaKey, altKey }) => {
  if (!/^\d$/.test(key) || ctrlKey || metaKey || altKey || target.matches("input")) return;
  const scope = frontDialog() ?? document;
  const field = [...scope.querySelectorAll("[data-sides] input")].find((each) => each.offsetParent);
  if (!field || Number(field.form.dataset.sides) < 10) return;
  endWord(field);
  field.focus();
});
