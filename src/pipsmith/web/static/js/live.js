// Keeps a table up to date. The first frame on each connection is the whole table.
import { follow, show } from "./stage.js";

const GONE = 4403;
const SILENCE_MS = 25_000;
const LONGEST_WAIT_MS = 4000;
const page = document.body.dataset;
const banner = document.getElementById("offline");
let socket, retry, silence;
let wait = 250;

function mark(connected) {
  document.body.toggleAttribute("data-connected", connected);
  document.body.toggleAttribute("data-offline", !connected);
  banner.hidden = connected;
}

function drop() {
  clearTimeout(retry);
  clearTimeout(silence);
  if (!socket) return;
  socket.onmessage = socket.onclose = null;
  socket.close();
}

function lost() {
  drop();
  mark(false);
  retry = setTimeout(connect, wait * (0.5 + Math.random()));
  wait = Math.min(wait * 2, LONGEST_WAIT_MS);
}

function expect() {
  clearTimeout(silence);
  silence = setTimeout(lost, SILENCE_MS);
}

function connect() {
  drop();
  if (!navigator.onLine) return lost();
  socket = new WebSocket(`${location.origin.replace("http", "ws")}/rooms/${page.room}/live`);
  socket.onmessage = ({ data }) => {
    const frame = JSON.parse(data);
    wait = 250;
    expect();
    if (frame.regions) show(frame);
    mark(true);
  };
  socket.onclose = ({ code }) => (code === GONE ? location.replace("/#left") : lost());
  expect();
}

addEventListener("offline", lost);
addEventListener("online", connect);
addEventListener("pagehide", drop);
addEventListener("pageshow", ({ persisted }) => persisted && connect());
document.addEventListener("visibilitychange", () => !document.hidden && "offline" in page && connect());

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
connect();
