// Requests to the server, and telling the player how they went.
import { frontDialog } from "./front.js";

const TOAST_MS = 6000;
const UNREACHABLE = "The server cannot be reached just now. Try again in a moment.";
const CONFLICT = 409;
const BAD_GATEWAY = 502;
const GATEWAY_FAILURES = [BAD_GATEWAY, 504];
const AGAIN_MS = [100, 400, 1000];
const toast = document.getElementById("toast");
const box = toast.parentNode;
const place = box.parentNode;
let fading;

export function tell(words) {
  // Outside an open dialog it would be neither seen nor spoken.
  const home = frontDialog() ?? place;
  if (box.parentNode !== home) home.append(box);
  toast.textContent = words;
  clearTimeout(fading);
  fading = setTimeout(() => (toast.textContent = ""), TOAST_MS);
}

/** Null if no whole answer came, or a proxy says that it got none. */
async function request(url, { again, ...options } = {}) {
  try {
    let response = await fetch(url, options);
    for (const pause of again ? AGAIN_MS : []) {
      if (response.status !== BAD_GATEWAY) break;
      await new Promise((resolve) => setTimeout(resolve, pause));
      response = await fetch(url, options);
      if (response.status === CONFLICT) return { overtaken: true };
    }
    const { ok, status } = response;
    const retryAfter = Number(response.headers.get("retry-after"));
    return GATEWAY_FAILURES.includes(status) ? null : { ok, status, retryAfter, text: await response.text() };
  } catch {
    return null;
  }
}

function parsed(text) {
  try {
    return JSON.parse(text || "{}");
  } catch {
    return null;
  }
}

/** `{ answer }`, or else `{ error, temporary }`: why not, and whether the same request may work later.
 * If the answer was `lost`, the request may still have got through.
 * The option `again` is for one that cannot count twice. It is repeated if a proxy loses its server,
 * and is `overtaken` if the table has moved on by then, most likely through the first try. */
export async function ask(url, body = {}, method = "POST", options = {}) {
  const response = await request(url, {
    method,
    headers: { "content-type": "application/json" },
    body: body instanceof Blob ? body : JSON.stringify(body),
    ...options,
  });
  if (!response) return { error: UNREACHABLE, temporary: true, lost: true };
  if (response.overtaken) return { lost: true, overtaken: true };
  const { ok, status, text } = response;
  const answer = parsed(text);
  if (ok && answer) return { answer };
  // Every refusal of the server's has a reason. Without one, this is a crash or a proxy's own page.
  if (typeof answer?.error === "string") {
    return { error: answer.error, temporary: status === 429 || status >= 500, status, retryAfter: response.retryAfter };
  }
  return { error: status === 500 ? "The server could not do that (500)." : UNREACHABLE, temporary: true };
}

/** The answer, or null once the player has been told why there is none. */
export async function send(url, body, method, options) {
  const { answer = null, error } = await ask(url, body, method, options);
  if (!answer) tell(error);
  return answer;
}

export async function fetchPage(url) {
  const response = await request(url);
  if (!response) tell(UNREACHABLE);
  return response && new DOMParser().parseFromString(response.text, "text/html");
}
