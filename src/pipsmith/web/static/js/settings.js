// What belongs to this device and not to the player: sound, keys, and making forced moves.

const settings = { sound: false, auto: false, keys: true };

function load() {
  try {
    Object.assign(settings, JSON.parse(localStorage.getItem("pipsmith")));
  } catch {
    // With storage blocked, a setting lasts as long as the page.
  }
}

export const setting = (name) => settings[name];

function apply() {
  for (const box of document.querySelectorAll("[data-setting]")) box.checked = settings[box.dataset.setting];
  document.body.classList.toggle("no-keys", !settings.keys);
}

document.addEventListener("change", ({ target }) => {
  const name = target.dataset.setting;
  if (!name) return;
  load(); // Another tab may have changed the others.
  settings[name] = target.checked;
  apply();
  document.dispatchEvent(new CustomEvent("setting", { detail: name }));
  try {
    localStorage.setItem("pipsmith", JSON.stringify(settings));
  } catch {
    // As above.
  }
});
document.addEventListener("shown", apply);
load();
apply();
