// Pieces move from where they were. CSS does every other animation.

const GLIDE_MS = 300;

export function pace() {
  return Number(getComputedStyle(document.documentElement).getPropertyValue("--pace"));
}

const ending = (element) =>
  element.getAnimations({ subtree: true }).filter((each) => each.effect.getComputedTiming().endTime < Infinity);

export const stillness = (element) => Promise.allSettled(ending(element).map((each) => each.finished));

export const finish = (element) => ending(element).forEach((each) => each.finish());

export function places() {
  const pieces = pace() ? [...document.querySelectorAll("[data-piece]")] : [];
  return new Map(pieces.map((each) => [each.dataset.piece, each.getBoundingClientRect()]));
}

/** A `data-piece` glides from its old place, and a fresh `data-from` from the element of that id. */
export function glide(before, fresh) {
  if (!pace()) return;
  for (const each of document.querySelectorAll("[data-piece]")) fly(each, before.get(each.dataset.piece));
  for (const each of fresh.filter((node) => node.dataset.from)) {
    fly(each, document.getElementById(each.dataset.from)?.getBoundingClientRect());
  }
}

function fly(element, from) {
  const to = element.getBoundingClientRect();
  if (!from?.width || !to.width) return;
  // Inside a drawing, a length is in the drawing's own units.
  const unit = element.ownerSVGElement ? element.parentNode.getScreenCTM().a : 1;
  const x = (from.x + from.width / 2 - to.x - to.width / 2) / unit;
  const y = (from.y + from.height / 2 - to.y - to.height / 2) / unit;
  if (Math.hypot(x, y) < 2) return;
  element.animate([{ translate: `${x}px ${y}px`, offset: 0 }], { duration: GLIDE_MS * pace(), easing: "ease-out" });
}
