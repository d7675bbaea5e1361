// What the demos' tunes are put together from.
import { RATE, chime, render, rumble, steady, struck, tone } from './synth.mjs';

const SEMITONES = { C: 0, D: 2, E: 4, F: 5, G: 7, A: 9, B: 11 };
export const hertzOf = ([letter, octave]) => 440 * 2 ** ((SEMITONES[letter] - 9) / 12 + Number(octave) - 4);
export const arpeggio = (notes, apart, decay) =>
  notes.split(' ').flatMap((note, i) => chime(hertzOf(note), decay, i * apart));
export const wobble = (hertz, depth, rate) => (t) => hertz(t) * (1 + depth * Math.sin(2 * Math.PI * rate * t));

/** A note from its partials, each a multiple of its frequency, a level and a decay. */
export const note = (hertz, level, partials) => ({
  seconds: 1.2,
  peak: level,
  voices: partials.map(([multiple, share, decay]) => struck(tone(steady(hertz * multiple)), 0.4 * share, decay)),
});
export const marimba = (name, level) =>
  note(hertzOf(name), level, [
    [1, 1, 0.24],
    [4, 0.22, 0.04],
    [2, 0.1, 0.12],
  ]);
export const pluck = (name, level) =>
  note(hertzOf(name), level, [
    [1, 1, 0.12],
    [2, 0.4, 0.08],
    [3, 0.2, 0.05],
  ]);
export const bass = (name, level, multiple) =>
  note(hertzOf(name) * multiple, level, [
    [1, 1, 0.22],
    [2, 0.5, 0.15],
    [3, 0.2, 0.08],
  ]);
export const shaker = (level) => ({ seconds: 0.1, peak: level, voices: [struck(rumble(steady(9000)), 0.4, 0.018)] });

/** Mixes a loop. What rings past its end comes in at its start. */
export function mixed({ seconds, notes }) {
  const samples = new Float32Array(Math.round(seconds * RATE));
  for (const [start, recipe] of notes)
    render(recipe).forEach((sample, i) => (samples[(Math.round(start * RATE) + i) % samples.length] += sample));
  return samples.map(Math.tanh);
}
