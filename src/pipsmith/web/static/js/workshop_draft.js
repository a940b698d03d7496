// What has been typed in the workshop. Until it is kept it stays in this browser, so that a reload,
// a closed tab or a lost connection loses nothing.
import { ask } from "./api.js";

const { api, start } = document.getElementById("workshop").dataset;
const opened = JSON.parse(start);
const storageKey = (house = opened.house) => `workshop ${api} ${opened.edition} ${house}`;

/** `{ edition, house, name, typed }` */
export const draft = { ...JSON.parse(start), ...stored() };

export const differsFromPage = () => JSON.stringify(draft) !== JSON.stringify(opened);

/** As `ask`, about the draft. */
export const askOf = (route, more = {}) => ask(`${api}/${route}`, { ...draft, ...more });

export const askWith = (route, file) => ask(`${api}/${route}`, file);

function stored() {
  try {
    return JSON.parse(localStorage.getItem(storageKey()));
  } catch {
    return null;
  }
}

export function store() {
  try {
    if (differsFromPage()) localStorage.setItem(storageKey(), JSON.stringify({ name: draft.name, typed: draft.typed }));
    else unstore();
  } catch {
    // With storage off or full, the page itself still has it.
  }
}

export function unstore(house) {
  try {
    localStorage.removeItem(storageKey(house));
  } catch {
    // Nothing was stored.
  }
}

/** The draft is now the house at this page. The trial's options go there with it. */
export function moveTo(page) {
  const house = new URL(page, location).searchParams.get("house");
  const options = Object.entries(draft.typed).filter(([place]) => place.startsWith("options:"));
  unstore();
  unstore(house);
  sessionStorage.setItem(storageKey(house), JSON.stringify(Object.fromEntries(options)));
  location.assign(page);
}

Object.assign(draft.typed, JSON.parse(sessionStorage.getItem(storageKey())));
sessionStorage.removeItem(storageKey());

/** Put a field, or all of an entry, back as it is published. */
export function forget(place) {
  for (const each of Object.keys(draft.typed)) if (`${each}.`.startsWith(`${place}.`)) delete draft.typed[each];
}

export function startAgain() {
  Object.assign(draft, JSON.parse(start));
}
