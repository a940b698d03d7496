// Steps through a replay in place. Each step is also a page of its own.
import { fetchPage } from "./api.js";
import { follow, hurry, show } from "./stage.js";

let latest = 0;

async function go(url) {
  const asked = ++latest;
  const page = await fetchPage(url);
  if (!page || asked !== latest) return;
  const regions = Object.fromEntries([...page.querySelectorAll("[data-region]")].map((each) => [each.id, each.innerHTML]));
  if (!regions.board) return location.assign(url);
  const say = ["log", "coach"].map((id) => page.getElementById(id).textContent).join(" ");
  history.replaceState(null, "", url);
  hurry();
  show({ ...page.body.dataset, title: page.title, regions, say });
}

document.addEventListener("click", ({ target }) => {
  const step = target.closest("[data-step]");
  if (step) go(step.dataset.step);
});
document.addEventListener("change", ({ target }) => {
  if (target.dataset.stops) go(`?at=${JSON.parse(target.dataset.stops)[target.value]}`);
});
follow();
