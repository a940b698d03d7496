// Tells someone who is reading a review that their table has gone on to its next game.
import { fetchPage } from "./api.js";
import { stayConnected } from "./connection.js";
import { isDeleting, leaveRoom } from "./deleting.js";

const notice = document.getElementById("next-game");
const { room, match } = notice.dataset;

stayConnected(`/rooms/${room}/live?aside=true`, {
  onFrame(frame) {
    if (String(frame.match) === match) return;
    notice.hidden = false;
    document.getElementById("table")?.remove();
    document.title = frame.title;
  },
  // Someone who played keeps the review, but its links to the table must go.
  async onGone() {
    const page = isDeleting() ? null : await fetchPage(location.href);
    if (page?.querySelector(".bar h1")) location.reload();
    else leaveRoom(room);
  },
});
