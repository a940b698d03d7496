// Fills in the progress page while the coach goes over old games.
import { fetchPage } from "./api.js";
import { morph } from "./morph.js";

const PAUSE_MS = 2000;

while (document.getElementById("waiting")) {
  await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
  const page = document.hidden ? null : await fetchPage(location.href);
  const main = page?.querySelector("main.progress");
  if (!main) continue;
  document.querySelector("main").className = main.className;
  for (const part of ["main", "footer"]) morph(document.querySelector(part), page.querySelector(part));
}
