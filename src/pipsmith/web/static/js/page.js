// Every page's script. Markup says what a control does; see docs/architecture.md.
import { tell } from "./api.js";
import "./controls.js";
import "./dialogs.js";
import "./keypad.js";
import "./keys.js";
import "./notices.js";
import "./numbers.js";
import "./presses.js";
import "./settings.js";
import "./upload.js";
import "./zone.js";

if (location.hash === "#left") {
  history.replaceState(null, "", location.pathname);
  tell("You are no longer at that table. An invitation lets you back in.");
}
