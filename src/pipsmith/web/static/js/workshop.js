// The workshop's buttons: Try it, Play it, Keep, Download, Upload and Delete.
import { tell } from "./api.js";
import { askOf, askWith, draft, moveTo, unstore } from "./workshop_draft.js";
import { isSound } from "./workshop_form.js";
import { playMore, tryIt } from "./workshop_trial.js";

const keepProblem = document.getElementById("keep-problem");
const uploadProblem = document.getElementById("upload-problem");

/** A second press while the first is being answered does nothing. */
async function once(control, act) {
  if (control.ariaBusy) return;
  control.ariaBusy = "true";
  try {
    await act();
  } finally {
    control.ariaBusy = null;
  }
}

async function play() {
  if (!(await isSound())) return;
  const { answer, error } = await askOf("play");
  if (answer) location.assign(answer.page);
  else tell(error);
}

async function keep() {
  const { answer, error = "" } = await askOf("keep");
  keepProblem.textContent = error;
  if (answer) moveTo(answer.page);
}

async function download() {
  const { answer, error = "" } = await askOf("file");
  keepProblem.textContent = error;
  if (!answer) return;
  const href = URL.createObjectURL(new Blob([answer.text], { type: "application/toml" }));
  Object.assign(document.createElement("a"), { href, download: answer.file_name }).click();
}

async function upload(input) {
  const [file] = input.files;
  const query = new URLSearchParams({ edition: draft.edition, file: file.name });
  const { answer, error = "" } = await askWith(`upload?${query}`, file);
  input.value = "";
  uploadProblem.textContent = error;
  if (answer) location.assign(answer.page);
}

document.addEventListener("click", ({ target }) => {
  const control = target.closest("button");
  if (control?.matches("[data-try]")) once(control, async () => (await isSound()) && tryIt());
  else if (control?.matches("[data-more]")) once(control, () => playMore(control.dataset.more));
  else if (control?.matches("[data-play]")) once(control, play);
  else if (control?.matches("#download")) once(control, download);
});

document.getElementById("keep").addEventListener("submit", (event) => {
  event.preventDefault();
  once(event.target.querySelector("button"), keep);
});

document.getElementById("upload").addEventListener("change", ({ target }) => target.files.length && upload(target));

document.getElementById("workshop").addEventListener("input", () => {
  keepProblem.textContent = "";
});

// Enter in a rule's field does what the page's main button says that it does.
document.addEventListener("keydown", ({ key, target, isComposing }) => {
  if (key === "Enter" && !isComposing && target.matches(".workshop input[type=text][name]")) document.querySelector(".dock [data-try]").click();
});

document.addEventListener("answered", ({ target, detail }) => {
  const house = target.dataset.deletes;
  if (!house) return;
  unstore(house);
  if (house === draft.house) location.replace(detail.page);
  else target.closest("li").remove();
});
