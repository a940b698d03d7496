// Changes a region to match new HTML, leaving alone what is the same: focus, typing, animation.
// An element with an `id` or a `data-key` is matched by it; a new one is marked `data-fresh`.

const OURS = new Set(["data-fresh", "data-armed", "data-dismissed", "aria-busy", "open"]);
const FIELD_STATE = ["value", "checked", "selected"];

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

const identity = (element) => `${element.nodeName} ${element.dataset.key ?? element.id}`;

/** Returns the fresh elements. */
export function morph(shown, wanted) {
  const spare = new Map();
  for (const child of shown.children) spare.set(identity(child), [...(spare.get(identity(child)) ?? []), child]);
  const pairs = [...wanted.childNodes].map((node) => [node instanceof Element && spare.get(identity(node))?.shift(), node]);
  for (const unused of [...spare.values()].flat()) unused.remove();

  const fresh = [];
  let cursor = shown.firstChild;
  const dropCursor = () => {
    const dropped = cursor;
    cursor = cursor.nextSibling;
    dropped.remove();
  };
  for (const [match, node] of pairs) {
    if (node instanceof Text && cursor instanceof Text) {
      if (cursor.data !== node.data) cursor.data = node.data;
      cursor = cursor.nextSibling;
    } else if (match) {
      while (cursor && !(cursor instanceof Element)) dropCursor();
      if (match === cursor) cursor = cursor.nextSibling;
      else shown.insertBefore(match, cursor);
      fresh.push(...update(match, node));
    } else {
      shown.insertBefore(node, cursor);
      if (node instanceof Element) fresh.push(...arrived(node));
    }
  }
  while (cursor) dropCursor();
  return fresh;
}

export function update(shown, wanted) {
  if (shown.isEqualNode(wanted)) return [];
  // A field keeps what was typed in it unless the server has changed its mind.
  const changed = FIELD_STATE.filter((name) => shown.getAttribute(name) !== wanted.getAttribute(name));
  for (const name of shown.getAttributeNames()) {
    if (!OURS.has(name) && !wanted.hasAttribute(name)) shown.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (name !== "open" && shown.getAttribute(name) !== value) shown.setAttribute(name, value);
  }
  if (shown.matches("input, option")) for (const name of changed) shown[name] = wanted[name];
  return morph(shown, wanted);
}

function arrived(element) {
  const keyed = [element, ...element.querySelectorAll("[data-key]")].filter((each) => "key" in each.dataset);
  for (const each of keyed) each.dataset.fresh = "";
  return keyed;
}
