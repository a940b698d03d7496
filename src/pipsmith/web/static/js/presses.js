// No press falls through. A control that turns up where the last press was, or under the key that
// was just pressed, is `data-unready` until there has been time to see it. A `data-routine` control
// loses nothing, so it never waits.
import { tell } from "./api.js";
import { frontDialog } from "./front.js";
import { stillness } from "./motion.js";

const DOUBLE_CLICK_MS = 250;
const DOUBLE_TAP_MS = 400;
const REACTION_MS = 500;
const SLOW_DOUBLE_TAP_MS = 900;
/** Taps closer together than this are a rhythm, in which nobody is reading. */
const RHYTHM_MS = 700;
const FINGER_PX = 24;
const CONTROLS = "a[href], button, [role=button]";
const ACTS = "[data-moves], button[data-post], [data-roll]";
const PAUSE = "That button is new. Pause, then tap it if you mean it.";

/** `{ at, x, y }` or `{ at, keys }` */
let last = null;
let lastClick = -Infinity;
let wasInReach = new Set();
/** `{ until, isNew, slips }` for each control that waits, by identity: an update may replace it. */
const waits = new Map();
let timer;

/** As `aria-keyshortcuts` has it, in lower case. */
export const keyName = (key) => (key === " " ? "space" : key.toLowerCase());

function identity({ dataset, href, textContent }) {
  // Reporting a hit is the same act, however many dice are left.
  const move = dataset.moves && JSON.parse(dataset.moves).at(-1)?.replace(/^dice .*/, "dice");
  const action = move || dataset.post || dataset.roll || href || textContent;
  // The title says whose turn it is.
  return `${document.title} ${dataset.key} ${action}`;
}

function inReach(control) {
  const box = control.getBoundingClientRect();
  if (!box.width) return false;
  if (last.keys) {
    // One roll may begin with the digit that the last ended on, and no digit may go missing.
    if ("type" in control.dataset) return false;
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

function holdBack(control, until, isNew = false) {
  if (!("routine" in control.dataset)) waits.set(identity(control), { until, isNew, slips: 0 });
}

function mark() {
  const now = performance.now();
  for (const [each, { until }] of waits) if (until <= now) waits.delete(each);
  for (const each of document.querySelectorAll(waits.size ? CONTROLS : "[data-unready]")) {
    const unready = waits.has(identity(each));
    const marked = "unready" in each.dataset;
    if (unready === marked || (unready && each.ariaDisabled)) continue;
    each.toggleAttribute("data-unready", unready);
    each.ariaDisabled = unready ? "true" : null;
  }
  clearTimeout(timer);
  const ends = [...waits.values()].map(({ until }) => until);
  if (ends.length) timer = setTimeout(mark, Math.min(...ends) - now);
}

function remember() {
  wasInReach = new Set(controlsInReach().map(identity));
}

function noticeArrivals() {
  for (const each of controlsInReach().filter((control) => !wasInReach.has(identity(control)))) {
    holdBack(each, Math.max(performance.now() + REACTION_MS, last.at + SLOW_DOUBLE_TAP_MS), true);
  }
  remember();
  mark();
}

/** Another key, or a change between keys and the pointer, is no slip. */
function note(press) {
  const again = press.keys ? last?.keys?.includes(press.keys[0]) : !last?.keys;
  if (last && !again) waits.clear();
  else noticeArrivals();
  last = press;
  remember();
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

/** A new control waits for as long as the tapping goes on. */
function outwait(control) {
  const wait = waits.get(identity(control));
  if (!wait?.isNew) return;
  wait.until = Math.max(wait.until, performance.now() + RHYTHM_MS);
  wait.slips += 1;
  if (wait.slips > 1) tell(PAUSE);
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
    outwait(control);
  }
}

/** The second half of a double press must not confirm a warning unread, nor a double tap act twice. */
function rest({ target, detail }) {
  const control = target.closest(ACTS);
  if (control?.matches("[data-armed]")) holdBack(control, performance.now() + REACTION_MS);
  else if (control && detail) holdBack(control, performance.now() + DOUBLE_TAP_MS);
  mark();
}

addEventListener("keydown", noteKey, true);
addEventListener("pointerdown", notePointer, true);
addEventListener("click", dropSlip, true);
addEventListener("click", rest);
// What the player scrolls under a finger is no surprise.
addEventListener("scroll", remember, true);
new MutationObserver(noticeArrivals).observe(document.body, {
  subtree: true,
  childList: true,
  attributes: true,
});
// A card that is dealt is not yet where it will lie.
document.addEventListener("shown", () => stillness(document.body).then(noticeArrivals));

// The press that opened this page was made on another, whose dock was in the same place.
if (document.referrer.startsWith(location.origin)) {
  for (const each of document.querySelectorAll(`#actions :is(${ACTS})`)) {
    holdBack(each, SLOW_DOUBLE_TAP_MS, true);
  }
  mark();
}
