// Follows a review's progress, and shows the review when it is ready.
import { fetchPage } from "./api.js";

for (;;) {
  const page = await fetchPage(location.href);
  const progress = page?.getElementById("progress");
  if (page && !progress) break;
  if (progress) document.getElementById("progress").replaceWith(progress);
  else await new Promise((resolve) => setTimeout(resolve, 3000));
}
location.reload();
