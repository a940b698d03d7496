// Tells someone who is reading a review that their table has gone on to its next game.

const notice = document.getElementById("next-game");
const { room, match } = notice.dataset;
const socket = new WebSocket(`${location.origin.replace("http", "ws")}/rooms/${room}/live`);

socket.onmessage = ({ data }) => {
  const frame = JSON.parse(data);
  if (!frame.regions || String(frame.match) === match) return;
  notice.hidden = false;
  document.title = frame.title;
};
