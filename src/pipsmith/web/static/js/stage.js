// Shows frames in order: the dice first, and the rest once they have stopped.
import { morph, parse, update } from "./morph.js";
import { finish, glide, pace, places, stillness } from "./motion.js";
import { sound } from "./sound.js";

const page = document.body.dataset;
const queue = [];
let running = false;
let settling = [];

/** `data-busy` is set from a press until its outcome is on the screen. */
export function markBusy() {
  document.body.toggleAttribute("data-busy", running || "sent" in page);
}

/** Stop the dice, and say whether any were moving. */
export function hurry() {
  settling.forEach(finish);
  return settling.length > 0;
}

export async function show(frame) {
  queue.push(frame);
  if (queue.length > 2) hurry();
  if (running) return;
  running = true;
  markBusy();
  try {
    while (queue.length) await present(queue.shift());
  } finally {
    running = false;
    markBusy();
  }
  document.dispatchEvent(new Event("shown"));
}

async function present(frame) {
  const regions = Object.entries(frame.regions).map(([id, html]) => [document.getElementById(id), parse(html)]);
  const lively = !document.hidden && queue.length < 2;
  const focused = document.activeElement;
  const around = focused.closest("[data-region]");
  if (lively && pace()) await settle(regions);

  const before = places();
  const fresh = regions.flatMap(([region, wanted]) => morph(region, wanted));
  if (lively) {
    glide(before, fresh);
    sounds(fresh);
  }
  if (around && !focused.isConnected && document.activeElement === document.body) refocus(focused, around);
  follow();

  const moved = page.match !== String(frame.match ?? "") || page.number !== String(frame.number);
  Object.assign(page, { match: frame.match ?? "", number: frame.number });
  document.title = frame.title;
  if (frame.say) say(frame.say);
  if (moved) {
    delete page.sent;
    document.dispatchEvent(new Event("moved"));
  }
}

/** Bring in each `data-first` element alone, and wait for whatever that sets moving. */
async function settle(regions) {
  const pairs = regions
    .flatMap(([, wanted]) => [...wanted.querySelectorAll("[data-first]")])
    .map((wanted) => [document.getElementById(wanted.id), wanted])
    .filter(([shown, wanted]) => shown && shown.dataset.first !== wanted.dataset.first);
  if (!pairs.length) return;
  page.settling = "";
  sounds(pairs.flatMap(([shown, wanted]) => update(shown, wanted.cloneNode(true))));
  settling = pairs.map(([shown]) => shown);
  await Promise.all(settling.map(stillness));
  settling = [];
  delete page.settling;
}

function sounds(fresh) {
  new Set(fresh.map((node) => node.dataset.sound)).forEach(sound);
}

function refocus(lost, region) {
  const key = lost.dataset.key;
  const twin = key && region.querySelector(`[data-key="${CSS.escape(key)}"]`);
  (twin || region).focus({ preventScroll: true });
}

/** Keep each `data-follow` in view in its own scrolling box, without moving the page. */
export function follow() {
  for (const each of document.querySelectorAll("[data-follow]")) {
    const box = each.closest(".scrolls");
    if (!box || !each.offsetParent) continue;
    const [inner, outer] = [each.getBoundingClientRect(), box.getBoundingClientRect()];
    box.scrollBy(inner.x + inner.width / 2 - outer.x - outer.width / 2, inner.y + inner.height / 2 - outer.y - outer.height / 2);
  }
}

/** Each sentence is a new node, so that one said twice is spoken twice. */
function say(words) {
  const spoken = document.getElementById("spoken");
  spoken.append(Object.assign(document.createElement("p"), { textContent: words }));
  while (spoken.children.length > 20) spoken.firstChild.remove();
}
