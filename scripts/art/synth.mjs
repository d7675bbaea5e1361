// What the demos' sounds are put together from. Noise comes from three's `seededRandom`, which the caller seeds.
import { seededRandom } from 'three/src/math/MathUtils.js';

export const RATE = 22_050;
const TURN = 2 * Math.PI;
/** Seconds of ramp at each end, without which a sound clicks. */
const [ATTACK, RELEASE] = [0.001, 0.03];

export const between = (low, high) => low + (high - low) * seededRandom();

// A voice is a function from seconds to a sample. It is called once for each sample, in order.

/** A frequency that slides from one value to another, most of the way in `seconds`. */
export const slide = (from, to, seconds) => (t) => to + (from - to) * Math.exp(-t / seconds);
export const steady = (hertz) => () => hertz;

export function tone(hertz) {
  let phase = 0;
  return (t) => Math.sin((phase += (TURN * hertz(t)) / RATE));
}

/** Noise through two low-pass filters. */
export function rumble(hertz) {
  let [first, second] = [0, 0];
  return (t) => {
    const share = 1 - Math.exp((-TURN * hertz(t)) / RATE);
    first += share * (between(-1, 1) - first);
    second += share * (first - second);
    return second / Math.sqrt(share);
  };
}

/** A voice that starts at `start` and dies away. */
export const struck = (voice, level, decay, start = 0) => {
  return (t) => (t < start ? 0 : level * Math.exp((start - t) / decay) * voice(t - start));
};

/** A piece of wood or pottery that is knocked: a click, and three modes that are not in tune with each other. */
export const knock = (hertz, level, decay, start) => [
  struck(rumble(steady(hertz * 6)), level, decay / 3, start),
  ...[1, 2.32, 4.25].map((mode, i) => struck(tone(steady(hertz * mode)), level / (i + 1.5), decay / (i + 1), start)),
];

export const chime = (hertz, decay, start) =>
  [1, 2, 3].map((overtone) => struck(tone(steady(hertz * overtone)), 0.5 / overtone ** 2, decay, start));

export function render({ seconds, peak, voices }) {
  const samples = Array.from({ length: Math.round(seconds * RATE) }, (_, i) => {
    const t = i / RATE;
    const sum = voices.reduce((total, voice) => total + voice(t), 0);
    return Math.tanh(sum) * Math.min(1, t / ATTACK, (seconds - t) / RELEASE);
  });
  const loudest = samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
  return samples.map((sample) => (sample * peak) / loudest);
}

export function wavOf(samples) {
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
