// Short synthesised sounds.

import { settings } from "../core/settings.js";

/** Each sound's notes in hertz, the seconds between them, and how long each rings. */
const SOUNDS = {
  x: { notes: [520], step: 0, ring: 0.09 },
  o: { notes: [390], step: 0, ring: 0.11 },
  match: { notes: [523, 784], step: 0.12, ring: 0.35 },
  lowTime: { notes: [988, 988], step: 0.14, ring: 0.08 },
  win: { notes: [523, 659, 784, 1047], step: 0.09, ring: 0.4 },
  loss: { notes: [392, 330, 262], step: 0.14, ring: 0.4 },
  draw: { notes: [440, 440], step: 0.16, ring: 0.3 },
};
const VOLUME = 0.16;

/** @type {AudioContext | undefined} */
let audio;

/** Browsers let audio start only in a gesture, and a match may be found long after the last. */
export function unlockSoundOnGestures() {
  const unlock = () => {
    if (!settings.value.sound || !window.AudioContext) return;
    audio ??= new AudioContext();
    if (audio.state !== "running") audio.resume();
  };
  addEventListener("click", unlock);
  addEventListener("keydown", unlock);
}

/** @param {keyof typeof SOUNDS} name */
export function playSound(name) {
  if (!audio || !settings.value.sound) return;
  const { notes, step, ring } = SOUNDS[name];
  for (const [index, frequency] of notes.entries()) {
    const start = audio.currentTime + index * step;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setValueAtTime(0, start);
    volume.gain.linearRampToValueAtTime(VOLUME, start + 0.005);
    volume.gain.exponentialRampToValueAtTime(0.001, start + ring);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + ring);
  }
}
