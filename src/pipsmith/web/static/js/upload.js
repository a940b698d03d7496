// Opens a record from a file, after asking whatever the record leaves unsaid.
import { showSheet } from "./dialogs.js";
import { sendForTable } from "./full_house.js";

document.addEventListener("change", async ({ target }) => {
  if (!target.matches("[data-record]") || !target.files.length) return;
  const label = target.previousElementSibling;
  const words = label.textContent;
  label.textContent = "Opening the record…";
  target.disabled = true;
  const answer = await sendForTable("/api/records?ask=true", target.files[0]);
  label.textContent = words;
  target.disabled = false;
  target.value = "";
  if (answer?.page) location.assign(answer.page);
  else if (answer) showSheet(new DOMParser().parseFromString(answer.question, "text/html").body, "Open a record");
});
