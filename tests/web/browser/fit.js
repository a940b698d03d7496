// Lists what is wrong with the screen as it stands. See fit.py.
({ shown, scrolling, many, phone }) => {
  const CONTROLS = "a[href], button, select, input, [role=button], label[for]";
  const SPOTS = [0.2, 0.5, 0.8];
  const front = [...document.querySelectorAll("dialog:modal")].at(-1) ?? document;
  const isSeen = (each) =>
    each.checkVisibility({ opacityProperty: true, visibilityProperty: true }) &&
    !each.closest(".unseen") &&
    each.getBoundingClientRect().width > 0;
  const seen = (selector) => [...front.querySelectorAll(selector)].filter(isSeen);
  const named = (each) => {
    const words = (each.ariaLabel ?? each.textContent).trim().replace(/\s+/g, " ").slice(0, 30);
    return `<${each.localName} ${each.getAttribute("class") ?? ""}> ${words}`;
  };

  function isInView(each) {
    const box = each.getBoundingClientRect();
    const holds = ({ left, top, right, bottom }) =>
      Math.max(left - box.left, top - box.top, box.right - right, box.bottom - bottom) <= 1;
    for (let around = each.parentElement; around; around = around.parentElement) {
      const clips = getComputedStyle(around).overflow !== "visible" && around !== document.body;
      if (clips && !holds(around.getBoundingClientRect())) return false;
      if (around === front) break;
    }
    return holds({ left: 0, top: 0, right: innerWidth, bottom: innerHeight });
  }

  function paints(each) {
    if (!isSeen(each)) return false;
    if (each.ownerSVGElement) return true;
    const { backgroundColor, backgroundImage } = getComputedStyle(each);
    const writes = [...each.childNodes].some((node) => node instanceof Text && node.data.trim());
    return writes || backgroundImage !== "none" || backgroundColor !== "rgba(0, 0, 0, 0)";
  }

  function coverOf(each) {
    const { x, y, width, height } = each.getBoundingClientRect();
    for (const [across, down] of SPOTS.flatMap((one) => SPOTS.map((other) => [one, other]))) {
      const stack = document.elementsFromPoint(x + width * across, y + height * down);
      const depth = stack.findIndex((layer) => each.contains(layer));
      const cover = stack.slice(0, Math.max(depth, 0)).find((layer) => paints(layer));
      if (cover && !cover.contains(each)) return cover;
    }
  }

  const isCutShort = (each) =>
    each instanceof HTMLElement &&
    each.clientWidth > 0 &&
    !each.matches(".clipped, input") &&
    each.scrollWidth > each.clientWidth + 1 &&
    (each.matches(".btn") || getComputedStyle(each).overflowX !== "visible");

  const faults = [];
  const choices = "[data-moves], [data-type], #actions :is(a, button, input), .shut";
  const needed = seen(choices).filter((each) => !(scrolling && each.closest(scrolling)));
  for (const selectors of shown) {
    const found = [selectors].flat().map(seen).find((all) => all.length);
    if (found) needed.push(...found);
    else faults.push(`nothing shows for ${selectors}`);
  }

  // What takes no presses can still hide what is under it.
  const solid = new CSSStyleSheet();
  solid.replaceSync("* { pointer-events: auto !important }");
  document.adoptedStyleSheets.push(solid);
  for (const each of new Set(needed)) {
    const cover = coverOf(each);
    if (!isInView(each)) faults.push(`out of view: ${named(each)}`);
    else if (cover) faults.push(`covered: ${named(each)}, by ${named(cover)}`);
    else if (isCutShort(each)) faults.push(`cut short: ${named(each)}`);
  }
  document.adoptedStyleSheets.pop();

  const targets = [...front.querySelectorAll(CONTROLS)].map((each) =>
    each.matches("[type=checkbox], [type=radio]") ? (each.closest("label") ?? each) : each,
  );
  for (const each of phone ? targets.filter(isSeen) : []) {
    const { width, height } = each.getBoundingClientRect();
    if (Math.min(width, height) < (many && each.closest(many) ? 32 : 44) - 0.5) {
      faults.push(`small, ${Math.round(width)} by ${Math.round(height)}: ${named(each)}`);
    }
  }

  const keys = new Map();
  for (const each of front.querySelectorAll("[aria-keyshortcuts]:not(:disabled)")) {
    if (!each.getClientRects().length) continue;
    for (const key of each.ariaKeyShortcuts.toLowerCase().split(" ")) {
      if (keys.has(key)) faults.push(`${key} is on both ${keys.get(key)} and ${named(each)}`);
      keys.set(key, named(each));
    }
  }

  const board = document.getElementById("board");
  const whole = board ?? document.querySelector("main");
  if (whole.scrollWidth > whole.clientWidth + 1) faults.push("the board is wider than its place");
  // Only a table fills the window. Another page may be read by scrolling.
  if (board && document.documentElement.scrollHeight > innerHeight) faults.push("the page scrolls");
  return faults;
};
