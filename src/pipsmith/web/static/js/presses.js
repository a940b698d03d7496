// No press falls through. A control that turns up where the last press was, or under the key that
// was just pressed, is `data-unready` until there has been time to see it. A `data-routine` control
// loses nothing, so it never waits.
import { frontDialog } from "./front.js";

const REACTION_MS = 500;
const SLOW_DOUBLE_TAP_MS = 900;
const DOUBLE_CLICK_MS = 250;
const FINGER_PX = 24;
const CONTROLS = "a[href], button, [role=button]";
const ACTS = "[data-moves], button[data-post], [data-roll]";

/** `{ at, x, y }` or `{ at, keys }` */
let last = null;
let lastClick = -Infinity;
let wasInReach = new Set();
/** When each control will be ready, by its identity: an update may replace the element. */
const readyAt = new Map();
let timer;

/** As `aria-keyshortcuts` has it, in lower case. */
export const keyName = (key) => (key === " " ? "space" : key.toLowerCase());

function action({ dataset, href, textContent }) {
  const verb = dataset.moves && JSON.parse(dataset.moves).at(-1)?.split(" ")[0];
  return verb || dataset.post || dataset.roll || href || textContent;
}

/** The title says whose turn it is. */
const identity = (control) => `${document.title} ${control.dataset.key} ${action(control)}`;

/** To a finger each card is another thing, but a digit means "pick a card" for as long as it does. */
const meaning = (control) => (last.keys ? action(control) : identity(control));

function inReach(control) {
  const box = control.getBoundingClientRect();
  if (!box.width) return false;
  if (last.keys) {
    const bound = control.getAttribute("aria-keyshortcuts")?.toLowerCase().split(" ");
    return last.keys.some((key) => bound?.includes(key));
  }
  const across = Math.max(box.left - last.x, last.x - box.right);
  const down = Math.max(box.top - last.y, last.y - box.bottom);
  return Math.max(across, down) < FINGER_PX;
}

function controlsInReach() {
  const scope = frontDialog() ?? document;
  return last ? [...scope.querySelectorAll(CONTROLS)].filter(inReach) : [];
}

function holdBack(control, until) {
  if (!("routine" in control.dataset)) readyAt.set(identity(control), until);
}

function mark() {
  const now = performance.now();
  for (const [each, time] of readyAt) if (time <= now) readyAt.delete(each);
  for (const each of document.querySelectorAll(readyAt.size ? CONTROLS : "[data-unready]")) {
    const unready = readyAt.has(identity(each));
    const marked = "unready" in each.dataset;
    if (unready === marked || (unready && each.ariaDisabled)) continue;
    each.toggleAttribute("data-unready", unready);
    each.ariaDisabled = unready ? "true" : null;
  }
  clearTimeout(timer);
  if (readyAt.size) timer = setTimeout(mark, Math.min(...readyAt.values()) - now);
}

function noticeArrivals() {
  const controls = controlsInReach();
  for (const each of controls.filter((control) => !wasInReach.has(meaning(control)))) {
    holdBack(each, Math.max(performance.now() + REACTION_MS, last.at + SLOW_DOUBLE_TAP_MS));
  }
  wasInReach = new Set(controls.map(meaning));
  mark();
}

/** Another key, or a change between keys and the pointer, is no slip. */
function note(press) {
  const again = press.keys ? last?.keys?.includes(press.keys[0]) : !last?.keys;
  if (last && !again) readyAt.clear();
  last = press;
  wasInReach = new Set(controlsInReach().map(meaning));
  mark();
}

/** A keypad sends itself at the last die, and Enter often follows out of habit. */
export function expectEnter() {
  if (last?.keys) note({ ...last, keys: [...last.keys, "enter"] });
}

function noteKey({ key }) {
  if (key) note({ at: performance.now(), keys: [keyName(key)] });
}

function notePointer({ clientX: x, clientY: y }) {
  note({ at: performance.now(), x, y });
}

function dropSlip(event) {
  const control = event.target.closest(CONTROLS);
  // A click that no pointer made has no `detail`. keys.js drops a key's.
  if (!control || !event.detail) return;
  const doubled = event.detail > 1 && event.timeStamp - lastClick < DOUBLE_CLICK_MS;
  lastClick = event.timeStamp;
  if ("unready" in control.dataset || (doubled && control.matches("[data-routine][data-moves]"))) {
    event.preventDefault();
    event.stopImmediatePropagation();
  }
}

/** The second half of a double tap must not act twice, or confirm a warning that is still unread. */
function rest({ target, detail }) {
  const control = target.closest(ACTS);
  if (!control || !detail) return;
  holdBack(control, performance.now() + REACTION_MS);
  mark();
}

addEventListener("keydown", noteKey, true);
addEventListener("pointerdown", notePointer, true);
addEventListener("click", dropSlip, true);
addEventListener("click", rest);
new MutationObserver(noticeArrivals).observe(document.body, {
  subtree: true,
  childList: true,
  attributes: true,
});

// The press that opened this page was made on another, whose dock was in the same place.
if (document.referrer.startsWith(location.origin)) {
  for (const each of document.querySelectorAll(`#actions :is(${ACTS})`)) {
    holdBack(each, SLOW_DOUBLE_TAP_MS);
  }
  mark();
}
