// Short synthesised sounds, and the vibration that goes with them. Muting stops both.

import { settings } from "../core/settings.js";

/**
 * Each sound's notes in hertz, the seconds between them, how long each rings, and the milliseconds
 * of vibration and of rest that go with it. A note that is `struck` falls to its pitch: a click.
 * @satisfies {Record<string, Sound>}
 * @typedef {{ notes: number[], step: number, ring: number, buzz: number[], struck?: boolean }} Sound
 */
const SOUNDS = {
  x: { notes: [520], step: 0, ring: 0.06, buzz: [12], struck: true },
  o: { notes: [390], step: 0, ring: 0.07, buzz: [12], struck: true },
  match: { notes: [523, 784], step: 0.12, ring: 0.35, buzz: [80, 60, 80] },
  lowTime: { notes: [988, 988], step: 0.14, ring: 0.08, buzz: [40, 100, 40] },
  win: { notes: [523, 659, 784, 1047], step: 0.09, ring: 0.4, buzz: [30, 60, 30, 60, 90] },
  loss: { notes: [392, 330, 262], step: 0.14, ring: 0.4, buzz: [120] },
  draw: { notes: [440, 440], step: 0.16, ring: 0.3, buzz: [40] },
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
  addEventListener("click", unlock, { capture: true });
  addEventListener("keydown", unlock);
}

/** @param {keyof typeof SOUNDS} name */
export function playSound(name) {
  if (!audio || !settings.value.sound) return;
  const { notes, step, ring, buzz, struck } = /** @type {Sound} */ (SOUNDS[name]);
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) navigator.vibrate?.(buzz);
  for (const [index, frequency] of notes.entries()) {
    const start = audio.currentTime + index * step;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio, { gain: 0 });
    if (struck) {
      tone.frequency.setValueAtTime(frequency * 5, start);
      tone.frequency.exponentialRampToValueAtTime(frequency, start + 0.012);
    }
    volume.gain.setValueAtTime(0, start);
    volume.gain.linearRampToValueAtTime(VOLUME, start + (struck ? 0.001 : 0.005));
    volume.gain.exponentialRampToValueAtTime(0.001, start + ring);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + ring);
  }
}
