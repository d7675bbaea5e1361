// Writes the demos' sounds into demo/sounds/, as 16-bit mono WAV files.
import { mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { seededRandom } from 'three/src/math/MathUtils.js';
import { ROOT } from '../project.mjs';

const FOLDER = join(ROOT, 'demo/sounds');
const RATE = 22_050;
const TURN = 2 * Math.PI;
/** Seconds of ramp at each end, without which a sound clicks. */
const [ATTACK, RELEASE] = [0.001, 0.03];

seededRandom(5);
const between = (low, high) => low + (high - low) * seededRandom();

// A voice is a function from seconds to a sample. It is called once for each sample, in order.

/** A frequency that slides from one value to another, most of the way in `seconds`. */
const slide = (from, to, seconds) => (t) => to + (from - to) * Math.exp(-t / seconds);
const steady = (hertz) => () => hertz;

function tone(hertz) {
  let phase = 0;
  return (t) => Math.sin((phase += (TURN * hertz(t)) / RATE));
}

/** Noise through two low-pass filters. */
function rumble(hertz) {
  let [first, second] = [0, 0];
  return (t) => {
    const share = 1 - Math.exp((-TURN * hertz(t)) / RATE);
    first += share * (between(-1, 1) - first);
    second += share * (first - second);
    return second / Math.sqrt(share);
  };
}

/** A voice that starts at `start` and dies away. */
const struck = (voice, level, decay, start = 0) => {
  return (t) => (t < start ? 0 : level * Math.exp((start - t) / decay) * voice(t - start));
};

/** A piece of wood or pottery that is knocked: a click, and three modes that are not in tune with each other. */
const knock = (hertz, level, decay, start) => [
  struck(rumble(steady(hertz * 6)), level, decay / 3, start),
  ...[1, 2.32, 4.25].map((mode, i) => struck(tone(steady(hertz * mode)), level / (i + 1.5), decay / (i + 1), start)),
];

const chime = (hertz, decay, start) =>
  [1, 2, 3].map((overtone) => struck(tone(steady(hertz * overtone)), 0.5 / overtone ** 2, decay, start));

const clatter = (count, seconds) =>
  Array.from({ length: count }, (_, i) => {
    const share = (i + seededRandom()) / count;
    return knock(between(450, 1700), 0.5 * (1 - share) + 0.06, between(0.012, 0.03), seconds * share ** 1.7);
  }).flat();

const SOUNDS = {
  break: {
    seconds: 0.55,
    peak: 0.8,
    voices: [struck(rumble(slide(7000, 900, 0.05)), 1.3, 0.06), ...knock(170, 0.8, 0.05), ...clatter(16, 0.45)],
  },
  hit: {
    seconds: 0.22,
    peak: 0.75,
    voices: [struck(tone(slide(190, 75, 0.03)), 0.8, 0.05), ...knock(260, 0.7, 0.035)],
  },
  boom: {
    seconds: 1.4,
    peak: 0.9,
    voices: [
      struck(rumble(slide(5000, 700, 0.06)), 1.4, 0.1),
      struck(rumble(slide(900, 110, 0.3)), 2.2, 0.33),
      struck(tone(slide(130, 38, 0.1)), 1.1, 0.25),
    ],
  },
  shot: {
    seconds: 0.45,
    peak: 0.8,
    voices: [struck(rumble(slide(6000, 350, 0.035)), 1.8, 0.08), struck(tone(slide(340, 60, 0.035)), 1.1, 0.08)],
  },
  coin: { seconds: 0.5, peak: 0.5, voices: [...chime(1047, 0.05), ...chime(1568, 0.11, 0.07)] },
};

function render({ seconds, peak, voices }) {
  const samples = Array.from({ length: Math.round(seconds * RATE) }, (_, i) => {
    const t = i / RATE;
    const sum = voices.reduce((total, voice) => total + voice(t), 0);
    return Math.tanh(sum) * Math.min(1, t / ATTACK, (seconds - t) / RELEASE);
  });
  const loudest = samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
  return samples.map((sample) => (sample * peak) / loudest);
}

function wavOf(samples) {
  const file = Buffer.alloc(44 + 2 * samples.length);
  file.write('RIFF', 0);
  file.writeUInt32LE(file.length - 8, 4);
  file.write('WAVEfmt ', 8);
  file.writeUInt32LE(16, 16);
  file.writeUInt16LE(1, 20); // PCM
  file.writeUInt16LE(1, 22); // channels
  file.writeUInt32LE(RATE, 24);
  file.writeUInt32LE(2 * RATE, 28); // bytes a second
  file.writeUInt16LE(2, 32); // bytes a frame
  file.writeUInt16LE(16, 34); // bits a sample
  file.write('data', 36);
  file.writeUInt32LE(2 * samples.length, 40);
  samples.forEach((sample, i) => file.writeInt16LE(Math.round(sample * 32767), 44 + 2 * i));
  return file;
}

await mkdir(FOLDER, { recursive: true });
for (const [name, sound] of Object.entries(SOUNDS)) await writeFile(join(FOLDER, `${name}.wav`), wavOf(render(sound)));
