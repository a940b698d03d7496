// `data-opens` opens a dialog on the page. A `data-sheet` link or form opens its page's content in one.
import { fetchPage } from "./api.js";
import { allSaved } from "./autosave.js";

const sheet = document.getElementById("sheet");
let sheetUrl = null;

/** A page that was drawn before a change was saved would show the old value. */
async function fetchCurrent(url) {
  const saved = allSaved();
  await saved;
  const page = await fetchPage(url);
  return page && saved !== allSaved() ? fetchCurrent(url) : page;
}

async function openSheet(url) {
  const page = await fetchCurrent(url);
  if (!page) return;
  const content = page.querySelector("main");
  if (!content) return location.assign(url);
  sheetUrl = url;
  showSheet(content, page.title);
}

export function showSheet(content, label) {
  sheet.querySelector("div").replaceChildren(...content.childNodes);
  sheet.setAttribute("aria-label", label);
  if (!sheet.open) sheet.showModal();
  sheet.querySelector("[autofocus]")?.focus({ preventScroll: true });
  // A rulebook fills the screen, so Back should close it and not leave the game.
  if (sheet.querySelector(".prose") && !history.state?.reading) history.pushState({ reading: true }, "");
  sheet.scrollTop = 0;
}

sheet.addEventListener("close", () => history.state?.reading && history.back());
addEventListener("popstate", () => sheet.querySelector(".prose") && sheet.close());

/** Show again what has just been changed, unless it is a table, which is sent its changes. */
export function reloadSheet() {
  if (sheet.open) openSheet(sheetUrl);
  else if (!document.body.dataset.room) location.reload();
}

document.addEventListener("click", (event) => {
  const { target } = event;
  const link = target.closest("a[data-sheet]");
  const opener = target.closest("[data-opens]");
  if (link && !(event.ctrlKey || event.metaKey || event.shiftKey)) {
    event.preventDefault();
    if (!sheet.contains(link)) link.closest("dialog")?.close();
    openSheet(link.href);
  } else if (opener) {
    opener.closest("dialog")?.close();
    document.getElementById(opener.dataset.opens).showModal();
  } else if (target.closest(".shut, [data-closes]") || onBackdrop(event)) {
    target.closest("dialog")?.close();
  }
});

document.addEventListener("submit", async (event) => {
  const form = event.target;
  if (!form.matches("#sheet form[data-sheet]")) return;
  event.preventDefault();
  const { id } = document.activeElement;
  await openSheet(`${form.action}?${new URLSearchParams(new FormData(form, event.submitter))}`);
  document.getElementById(id)?.focus();
});

function onBackdrop({ target, clientX: x, clientY: y }) {
  if (!target.matches("dialog")) return false;
  const box = target.getBoundingClientRect();
  return x < box.left || x > box.right || y < box.top || y > box.bottom;
}
