// Shows what a lesson or a drill says to a move. Each answer is also a page of its own.
import "./replay.js";
import { show } from "./stage.js";

document.addEventListener("judged", ({ detail: frame }) => {
  history.replaceState(null, "", frame.url);
  show(frame);
});
