// A page's socket to its room, which comes back by itself after any break.
// It never asks `navigator.onLine`, which is false with Wi-Fi off though this computer's own server is there.

const GONE = 4403;
const RESTARTING = 1012;
const QUESTION = "?";
const SILENCE_MS = 25_000;
const ANSWER_MS = 3000;
/** A page that is being handed to another process is not called cut off for this long, or these tries. */
const HAND_OVER_MS = 8000;
const HAND_OVER_TRIES = 4;
const SHORTEST_WAIT_MS = 250;
const LONGEST_WAIT_MS = 4000;

/**
 * `onFrame` gets each frame, of which the first on each socket is the whole table. `onConnected`
 * gets true or false. `onGone` is the last call: the visitor is no longer in the room.
 */
export function stayConnected(path, { onFrame, onConnected = () => {}, onGone }) {
  const listening = new AbortController();
  let socket, doubted, retry, silence, unanswered, handingOver, triesLeft;
  let wait = SHORTEST_WAIT_MS;

  /** Stop listening to the socket, and hand it over still open. */
  function release() {
    [retry, silence, unanswered].forEach(clearTimeout);
    const released = socket;
    if (released) released.onmessage = released.onclose = null;
    socket = unanswered = undefined;
    return released;
  }

  function drop() {
    release()?.close();
    doubted?.close();
  }

  function connect() {
    release()?.close();
    socket = new WebSocket(location.origin.replace("http", "ws") + path);
    socket.onmessage = ({ data }) => hear(JSON.parse(data));
    socket.onclose = ({ code }) => (code === GONE ? gone() : code === RESTARTING ? handOver() : lost());
    silence = setTimeout(doubt, SILENCE_MS);
  }

  function hear(message) {
    doubted?.close();
    wait = SHORTEST_WAIT_MS;
    endHandOver();
    clearTimeout(silence);
    silence = setTimeout(doubt, SILENCE_MS);
    // Any other message may have been on its way since before the socket died.
    if (message.here) {
      clearTimeout(unanswered);
      unanswered = undefined;
    }
    if (message.regions) onFrame(message);
    onConnected(true);
  }

  /** iOS can leave a dead socket open with no close event, so only an answer proves it alive. */
  function check() {
    if (socket?.readyState !== WebSocket.OPEN) return connect();
    socket.send(QUESTION);
    unanswered ??= setTimeout(doubt, ANSWER_MS);
  }

  /** It may only be slow. It stays open until the next is heard, so the room sees nobody leave. */
  function doubt() {
    if (socket.readyState !== WebSocket.OPEN) return lost();
    doubted?.close();
    doubted = release();
    onConnected(false);
    connect();
  }

  function handOver() {
    if (handingOver) return lost();
    drop();
    triesLeft = HAND_OVER_TRIES;
    handingOver = setTimeout(() => {
      endHandOver();
      onConnected(false);
    }, HAND_OVER_MS);
    // Every page of that process is told at the same moment.
    retry = setTimeout(connect, SHORTEST_WAIT_MS * Math.random());
  }

  function endHandOver() {
    clearTimeout(handingOver);
    handingOver = undefined;
  }

  function lost() {
    drop();
    if (handingOver && --triesLeft === 0) endHandOver();
    if (!handingOver) onConnected(false);
    retry = setTimeout(connect, wait * (0.5 + Math.random()));
    wait = Math.min(wait * 2, LONGEST_WAIT_MS);
  }

  function gone() {
    drop();
    endHandOver();
    listening.abort();
    onGone();
  }

  const { signal } = listening;
  addEventListener("offline", check, { signal });
  addEventListener("online", check, { signal });
  addEventListener("pagehide", drop, { signal });
  addEventListener("pageshow", ({ persisted }) => persisted && check(), { signal });
  document.addEventListener("visibilitychange", () => document.hidden || check(), { signal });
  connect();
}
