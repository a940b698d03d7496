// Tells someone who is reading a review that their table has gone on to its next game.
import { stayConnected } from "./connection.js";

const notice = document.getElementById("next-game");
const { room, match } = notice.dataset;

stayConnected(`/rooms/${room}/live?aside=true`, {
  onFrame(frame) {
    if (String(frame.match) === match) return;
    notice.hidden = false;
    document.getElementById("table")?.remove();
    document.title = frame.title;
  },
  onGone: () => (notice.hidden = true),
});
