// Every page's script. Markup says what a control does; see docs/architecture.md.
import "./controls.js";
import "./dialogs.js";
import "./keys.js";
import "./settings.js";
