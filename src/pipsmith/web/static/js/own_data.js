// The buttons of the page "Your data".
import { tell } from "./api.js";
import { clearStorage } from "./deleting.js";

const UNKNOWN = 401;
const FAILED = "The download did not come through. Try again in a moment.";
const [button, status, stored] = ["download", "downloading", "stored"].map((id) => document.getElementById(id));

function say(words, kind) {
  status.className = kind;
  status.textContent = words;
}

/** A plain link would show neither the wait nor the reason for a refusal. */
async function download() {
  const response = await fetch("/api/me/data");
  if (response.status === UNKNOWN) return location.reload();
  if (!response.ok) {
    const { error = FAILED } = await response.json();
    const minutes = Math.ceil(response.headers.get("retry-after") / 60);
    return say(minutes > 1 ? `${error} The next is allowed in ${minutes} minutes.` : error, "danger");
  }
  const href = URL.createObjectURL(await response.blob());
  Object.assign(document.createElement("a"), { href, download: "pipsmith.zip" }).click();
  say("Your browser is saving pipsmith.zip.", "quiet");
}

button?.addEventListener("click", async () => {
  if (button.ariaBusy) return;
  button.ariaBusy = "true";
  say("Gathering your games. With many, this takes a while…", "quiet");
  await download().catch(() => say(FAILED, "danger"));
  button.ariaBusy = null;
});

// Someone who was erased on another device may still have things in this one.
if (stored) {
  try {
    stored.hidden = !localStorage.length;
  } catch {
    // With storage blocked, nothing was kept.
  }
  stored.querySelector("button").addEventListener("click", () => {
    clearStorage();
    stored.hidden = true;
    document.querySelector("main .primary").focus();
    tell("Cleared.");
  });
}
