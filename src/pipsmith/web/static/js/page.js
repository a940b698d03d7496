// Every page's script. Markup says what a control does; see docs/architecture.md.
import { tell } from "./api.js";
import "./controls.js";
import "./deleting.js";
import "./dialogs.js";
import "./keypad.js";
import "./keys.js";
import "./notices.js";
import "./numbers.js";
import "./presses.js";
import "./settings.js";
import "./upload.js";
import "./zone.js";

/** What the page before this one has left to be said. */
const NEWS = {
  "#left": "You are no longer at that table. An invitation lets you back in.",
  "#deleted": "The table has been deleted.",
  "#removed": "The game has been removed from your history.",
};

if (location.hash in NEWS) {
  tell(NEWS[location.hash]);
  history.replaceState(null, "", location.pathname + location.search);
}
