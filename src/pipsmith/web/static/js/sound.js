// Quiet sounds, made on the spot. A fresh element names its own in `data-sound`.
import { setting } from "./settings.js";

/** Each note is [start, pitch, length]. A knock is a note too short to have a tune. */
const SOUNDS = {
  dice: [[0, 310, 0.03], [0.07, 420, 0.03], [0.15, 270, 0.03], [0.2, 480, 0.025], [0.3, 350, 0.04]],
  click: [[0, 900, 0.02], [0.04, 520, 0.04]],
  chip: [[0, 2100, 0.03], [0.05, 2600, 0.05]],
  card: [[0, 190, 0.05]],
  good: [[0, 659, 0.12], [0.08, 880, 0.2]],
  bad: [[0, 196, 0.16], [0.12, 147, 0.28]],
  alarm: [[0, 740, 0.16], [0.18, 554, 0.16], [0.36, 740, 0.16], [0.54, 554, 0.24]],
  win: [[0, 523, 0.2], [0.11, 659, 0.2], [0.22, 784, 0.2], [0.33, 1047, 0.6]],
};
const VOLUME = 0.07;
let audio;

export function sound(name) {
  // A browser refuses sound, with a warning, until the page has been touched.
  if (!(name in SOUNDS) || !setting("sound") || navigator.userActivation?.hasBeenActive === false) return;
  audio ??= new AudioContext();
  for (const [start, frequency, length] of SOUNDS[name]) {
    const at = audio.currentTime + start;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const loudness = new GainNode(audio, { gain: VOLUME });
    loudness.gain.setValueAtTime(VOLUME, at).exponentialRampToValueAtTime(0.0005, at + length);
    tone.connect(loudness).connect(audio.destination);
    tone.start(at);
    tone.stop(at + length);
  }
}

document.addEventListener("setting", ({ detail }) => detail === "sound" && sound("good"));
