// A change to a table whose answer is lost may still have been made. The table's next frame tells.
import { ask, tell } from "./api.js";

const UNANSWERED = "The server cannot be reached just now. If that got through, the table will show it.";
/** The table takes no other press meanwhile, and a dead connection may never say that it is. */
const PATIENCE_MS = 15_000;
const page = document.body.dataset;
const shown = () => `${page.match} ${page.number}`;

/** As `send`, for a `body` that names the position it follows.
 * If the answer is lost, `onMoved` is called once the table has moved on without it. */
export async function sendToTable(url, body, method, onMoved) {
  const before = shown();
  // Whatever was said of the last try is no longer news.
  tell("");
  const signal = AbortSignal.timeout(PATIENCE_MS);
  // A lesson or a drill has no table to refuse a second answer.
  const { answer = null, error, lost, overtaken } = await ask(url, body, method, { signal, again: "room" in page });
  if (!lost) {
    if (!answer) tell(error);
  } else if (shown() !== before) {
    onMoved?.();
  } else {
    if (!overtaken) tell(UNANSWERED);
    const moved = () => {
      tell("");
      onMoved?.();
    };
    document.addEventListener("moved", moved, { once: true });
  }
  return answer;
}
