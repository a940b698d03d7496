// A control's `aria-keyshortcuts` is its key binding.
import { frontDialog } from "./front.js";
import { keyName } from "./presses.js";
import { setting } from "./settings.js";

const TYPED_IN = "textarea, select, input:not([type=checkbox], [type=radio], [type=range], [type=file])";
const PRESSED = "a[href], button, summary, input, [role=button]";
const click = (element) => element.dispatchEvent(new MouseEvent("click", { bubbles: true, cancelable: true }));

// A button keeps the focus after a click, but then Enter should still mean the primary action.
let pointing = false;
document.addEventListener("pointerdown", () => (pointing = true));

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (key === "Tab") pointing = false;
  if (!key || event.ctrlKey || event.metaKey || event.altKey || target.matches(TYPED_IN)) return;
  if (key.startsWith("Arrow") && target.matches("input, .scrolls")) return;
  // Enter on a radio would send its move even while no button offers that.
  const marking = key === "Enter" && target.matches("[data-move] [type=radio]");
  if (marking) event.preventDefault();
  const own = !marking && (key === "Enter" || key === " ") && target.matches(PRESSED) && !(pointing && !target.closest("dialog, form"));
  const control = own ? target.matches("[role=button]") && target : bound(key);
  // A key held down would make moves that nobody has looked at.
  const repeated = event.repeat && !key.startsWith("Arrow");
  const slip = repeated || "unready" in (control || target).dataset;
  if (control || (own && slip)) event.preventDefault();
  if (control && !slip) click(control);
});

function bound(key) {
  if (key.length === 1 && !setting("keys")) return null;
  const scope = frontDialog() ?? document;
  return [...scope.querySelectorAll("[aria-keyshortcuts]:not(:disabled)")].find(
    (each) =>
      each.getAttribute("aria-keyshortcuts").toLowerCase().split(" ").includes(keyName(key)) &&
      (each.getClientRects().length || each.hasAttribute("data-anywhere")),
  );
}
