import { frames } from '../support/page.js';

/** Samples per measurement: close to a whole number of periods of `tone()`. */
const WINDOW = 2048;
/** Seconds for a fade or a smoothed change to end, plus one fresh window. */
const SETTLING = 0.16;

/** Taps a window's audio output. The list has one entry for each audio context. */
export function tap(view) {
  const taps = [];
  const { connect } = view.AudioNode.prototype;
  view.AudioNode.prototype.connect = function (target, ...rest) {
    if (target instanceof view.AudioDestinationNode) {
      const { context } = this;
      const [stereo, splitter] = [context.createGain(), context.createChannelSplitter(2)];
      Object.assign(stereo, { channelCount: 2, channelCountMode: 'explicit' });
      const sides = [0, 1].map(() => Object.assign(context.createAnalyser(), { fftSize: 32768 }));
      this.connect(stereo).connect(splitter);
      sides.forEach((side, i) => splitter.connect(side, i));
      taps.push({ context, sides });
    }
    return connect.call(this, target, ...rest);
  };
  return taps;
}

export async function until(done) {
  while (!done()) await frames(1);
}

function samplesOf(side) {
  const samples = new Float32Array(side.fftSize);
  side.getFloatTimeDomainData(samples);
  return samples;
}

const peakOf = (samples) => samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);

/** The highest level of the last two thirds of a second. */
export const recentPeak = ({ sides }) => Math.max(...sides.map((side) => peakOf(samplesOf(side))));

/** Waits for the audio to settle, then measures the peak of each channel and the tone's frequency. */
export async function hear({ context, sides }) {
  const end = context.currentTime + SETTLING;
  await until(() => context.currentTime >= end);
  const [left, right] = sides.map((side) => samplesOf(side).slice(-WINDOW));
  const rises = left.filter((sample, i) => sample > 0 && left[i - 1] <= 0).length;
  const level = Math.max(peakOf(left), peakOf(right));
  return { left: peakOf(left), right: peakOf(right), level, hertz: (rises * context.sampleRate) / WINDOW };
}

/** The address of a WAV file with a steady tone of 1,000 Hz, whose peaks are at 0.25. */
export function tone(seconds) {
  const rate = 8000;
  const samples = Int16Array.from({ length: seconds * rate }, (_, i) => 8192 * Math.sin((i * Math.PI) / 4));
  const { byteLength } = samples;
  const words = (...values) => new Uint32Array(values);
  const format = words(16, 0x1_0001, rate, 2 * rate, 0x10_0002);
  return URL.createObjectURL(
    new Blob(['RIFF', words(36 + byteLength), 'WAVEfmt ', format, 'data', words(byteLength), samples]),
  );
}
