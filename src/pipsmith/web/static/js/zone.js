// Tells the server this device's time zone, in which it words every date. See web/zones.py.
import { fetchPage } from "./api.js";
import { morph } from "./morph.js";

const YEAR_SECONDS = 365 * 24 * 3600;
const name = Intl.DateTimeFormat().resolvedOptions().timeZone ?? "";
const cookie = `pipsmith_zone=${name}:${-new Date().getTimezoneOffset()}`;
const known = document.cookie.split("; ").includes(cookie);

// biome-ignore lint/suspicious/noDocumentCookie: a phone on plain HTTP has no Cookie Store API.
document.cookie = `${cookie}; path=/; max-age=${YEAR_SECONDS}; samesite=lax`;

async function redraw() {
  const page = await fetchPage(location.href);
  if (page?.querySelector("main time")) morph(document.querySelector("main"), page.querySelector("main"));
}

// This page was drawn before the server knew. A table is drawn again by its socket.
if (!known && !document.body.dataset.room && document.querySelector("main time")) redraw();
