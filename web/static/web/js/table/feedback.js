// Sounds and vibration. The sounds are made here, from plain tones.

import { prefers } from "../preferences.js";

const LOUDNESS = 0.05;
// An open audio line keeps a phone awake.
const RESTS_AFTER_MS = 5000;

/** Each sound's notes in hertz, the seconds between them and that each rings, and its buzz in ms. */
const CUES = {
  select: { notes: [880], apart: 0, rings: 0.04, buzz: [] },
  draw: { notes: [260, 200], apart: 0.025, rings: 0.05, buzz: [6] },
  recycle: { notes: [200, 230, 260, 300, 340], apart: 0.035, rings: 0.05, buzz: [6, 40, 6] },
  remove: { notes: [659, 988], apart: 0.06, rings: 0.2, buzz: [12] },
  undo: { notes: [494, 370], apart: 0.05, rings: 0.1, buzz: [6] },
  win: { notes: [523, 659, 784, 1047, 1319], apart: 0.11, rings: 0.7, buzz: [20, 60, 20, 60, 60] },
};

/** @type {AudioContext | undefined} */
let audio;
let resting = 0;

/** @param {{notes: number[], apart: number, rings: number}} sound */
function ring({ notes, apart, rings }) {
  const line = (audio ??= new AudioContext());
  // A device with no sound refuses.
  line.resume().catch(() => {});
  notes.forEach((frequency, index) => {
    const start = line.currentTime + index * apart;
    const tone = new OscillatorNode(line, { type: "triangle", frequency });
    const volume = new GainNode(line, { gain: 0 });
    volume.gain.setValueAtTime(0, start).linearRampToValueAtTime(LOUDNESS, start + 0.005);
    volume.gain.exponentialRampToValueAtTime(LOUDNESS / 100, start + rings);
    tone.connect(volume).connect(line.destination);
    tone.start(start);
    tone.stop(start + rings);
  });
  clearTimeout(resting);
  resting = setTimeout(() => line.suspend(), RESTS_AFTER_MS);
}

/** @param {keyof CUES} name */
export function cue(name) {
  // Otherwise the move came from another tab or device.
  if (!navigator.userActivation.isActive) return;
  if (prefers("sounds")) ring(CUES[name]);
  if (prefers("haptics") && CUES[name].buzz.length) navigator.vibrate?.(CUES[name].buzz);
}
