// Lockwork's previews, and the quick ways round a deck that is laid out. It knows no rule.
import "./lockwork_burns.js";
import "./more.js";
import { setting } from "./settings.js";

const board = document.getElementById("board");
const placeOf = (target) => target.closest?.("[data-place]")?.dataset.place ?? null;
let hovered = null;
let focused = null;
let tapped = null;
let touching = false;

/** Show the ghost needle and the pay of the card that is being considered. */
function preview() {
  const place = tapped ?? hovered ?? focused;
  for (const each of board.querySelectorAll("[data-ghost], [data-place]")) {
    each.toggleAttribute("data-previewed", (each.dataset.ghost ?? each.dataset.place) === place);
    if (each.dataset.place) each.toggleAttribute("data-tapped", each.dataset.place === tapped);
  }
}

board.addEventListener("pointerover", ({ target, pointerType }) => {
  if (pointerType === "touch") return;
  hovered = placeOf(target);
  preview();
});
board.addEventListener("pointerleave", () => {
  hovered = null;
  preview();
});
board.addEventListener("focusin", ({ target }) => {
  focused = target.matches(":focus-visible") ? placeOf(target) : null;
  if (focused) hovered = tapped = null;
  preview();
});
board.addEventListener("focusout", () => {
  focused = null;
  preview();
});
document.addEventListener("pointerdown", ({ pointerType }) => (touching = pointerType === "touch"));
document.addEventListener("keydown", () => (touching = false), true);

// A finger cannot hover, so its first tap previews. A card that warns asks twice already.
function firstTap(event) {
  const card = event.target.closest("[data-place]");
  const place = placeOf(event.target);
  if (touching && place && place !== tapped && !card.dataset.confirm) event.stopPropagation();
  tapped = touching || card?.dataset.confirm ? place : null;
  preview();
}
board.addEventListener("click", firstTap, true);

// A lesson's wrong answer is judged, but moves nothing.
for (const name of ["moved", "judged"]) document.addEventListener(name, () => (tapped = null));
document.addEventListener("shown", () => {
  preview();
  markDrawn();
});

// The arrow keys go round a deck: along its order, or to the nearest card in the next row.
board.addEventListener("keydown", (event) => {
  const pack = event.target.closest(".pack[role=toolbar]");
  const [across, down] = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] }[event.key] ?? [];
  if (!pack || across === undefined) return;
  event.preventDefault();
  event.stopPropagation();
  const from = event.target.getBoundingClientRect();
  const offset = (each) => {
    const { x, y } = each.getBoundingClientRect();
    return { x: x - from.x, y: Math.abs(y - from.y) < from.height / 2 ? 0 : y - from.y };
  };
  const onward = ({ x, y }) => (down ? y * down > 0 : !y && x * across > 1);
  const distance = (each) => Math.abs(offset(each).x) + 100 * Math.abs(offset(each).y);
  const ahead = [...pack.querySelectorAll("button")].filter((each) => onward(offset(each)));
  ahead.sort((one, other) => distance(one) - distance(other))[0]?.focus();
});

// Real cards: what has been entered is marked, and one tap too many takes it back.
const entered = () => document.getElementById("drawn")?.value.split(/[\s,]+/).filter(Boolean) ?? [];
const timesEntered = (button) => entered().filter((word) => word.toLowerCase() === button.dataset.type.toLowerCase()).length;

function markDrawn() {
  for (const each of board.querySelectorAll("[data-copies]")) each.setAttribute("aria-pressed", timesEntered(each) > 0);
  // A random draw must never take the place of what the player has entered.
  document.querySelector("#actions [data-key=draw]")?.toggleAttribute("disabled", entered().length > 0);
}

function takeBack(event) {
  const button = event.target.closest("[data-copies]");
  if (!button || timesEntered(button) < Number(button.dataset.copies)) return;
  event.stopPropagation();
  document.getElementById("drawn").value = entered().filter((word) => word.toLowerCase() !== button.dataset.type.toLowerCase()).join(" ");
  markDrawn();
}
board.addEventListener("click", takeBack, true);
// A tap leaves the focus where it was, or Enter would press the same card again.
board.addEventListener("mousedown", (event) => event.target.closest(".picker button") && event.preventDefault());
for (const name of ["click", "input"]) addEventListener(name, markDrawn);
// A form announces its reset before it empties its fields.
addEventListener("reset", () => queueMicrotask(markDrawn));

// Typing a card needs no click first. No card begins with U, which stays the key for undo.
function typeAhead(event) {
  const field = document.getElementById("drawn");
  const plain = !(event.ctrlKey || event.metaKey || event.altKey) && /^[0-9a-tv-z]$/i.test(event.key);
  if (!field?.offsetParent || !plain || !setting("keys") || event.target.closest("dialog, input")) return;
  event.stopPropagation();
  field.focus();
}
addEventListener("keydown", typeAhead, true);

// The server gives a path, as only the browser knows which address it came by.
function completeAddress({ target }) {
  const link = target.closest("[data-copy][data-address]");
  if (link) link.dataset.copy = new URL(link.dataset.copy, location.href);
}
board.addEventListener("click", completeAddress, true);

// The win stands in front of the Fence until the player asks to see it.
board.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-onward]")) return;
  board.dataset.shopping = "";
  board.focus({ preventScroll: true });
});
document.addEventListener("shown", () => board.querySelector(".triumph") || delete board.dataset.shopping);
