// Requests to the server, and telling the player how they went.

const TOAST_MS = 6000;
const toast = document.getElementById("toast");
let fading;

export function tell(words) {
  // Outside an open dialog it would be neither seen nor spoken.
  const home = [...document.querySelectorAll("dialog:modal")].at(-1) ?? document.body;
  if (toast.parentNode !== home) home.append(toast);
  toast.textContent = words;
  clearTimeout(fading);
  fading = setTimeout(() => (toast.textContent = ""), TOAST_MS);
}

async function request(url, options) {
  try {
    return await fetch(url, options);
  } catch {
    tell("The server cannot be reached just now. Try again in a moment.");
    return null;
  }
}

/** The answer, or null once the player has been told why there is none. */
export async function send(url, body = {}, method = "POST") {
  const response = await request(url, {
    method,
    headers: { "content-type": "application/json" },
    body: body instanceof Blob ? body : JSON.stringify(body),
  });
  if (!response) return null;
  const answer = await response.json().catch(() => ({}));
  if (response.ok) return answer;
  tell(answer.error ?? `The server could not do that (${response.status}).`);
  return null;
}

export async function fetchPage(url) {
  const response = await request(url);
  return response && new DOMParser().parseFromString(await response.text(), "text/html");
}
