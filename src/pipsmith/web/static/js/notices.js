// A notice or a message can be put away. The next notice, or the log, then takes its place.
import { tell } from "./api.js";

document.addEventListener("click", ({ target }) => {
  const shown = target.closest(".dismiss")?.parentElement;
  if (shown?.matches(".toast")) tell("");
  else if (shown) shown.dataset.dismissed = "";
});
