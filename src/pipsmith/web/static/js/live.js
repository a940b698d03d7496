// Keeps a table up to date.
import { stayConnected } from "./connection.js";
import { leaveRoom } from "./deleting.js";
import { follow, show } from "./stage.js";

const page = document.body.dataset;
const banner = document.getElementById("offline");

function mark(connected) {
  document.body.toggleAttribute("data-connected", connected);
  document.body.toggleAttribute("data-offline", !connected);
  banner.hidden = connected;
  if (connected) delete banner.dataset.dismissed;
}

const deadlines = new WeakMap();
function countDown() {
  for (const clock of document.querySelectorAll("[data-seconds]")) {
    const { seconds } = clock.dataset;
    if (deadlines.get(clock)?.seconds !== seconds) deadlines.set(clock, { seconds, at: Date.now() + seconds * 1000 });
    clock.textContent = Math.max(0, Math.ceil((deadlines.get(clock).at - Date.now()) / 1000));
  }
}
setInterval(countDown, 250);

follow();
stayConnected(`/rooms/${page.room}/live`, { onFrame: show, onConnected: mark, onGone: () => leaveRoom(page.room) });
