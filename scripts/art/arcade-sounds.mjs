// Writes the tunes and effects of Coin Dash, Side Step and Meteor Yard into demo/sounds/.
import { seededRandom } from 'three/src/math/MathUtils.js';
import { mixed, note } from './music.mjs';
import { chime, knock, render, rumble, slide, struck, tone } from './synth.mjs';
import { writeSound } from './writing.mjs';

seededRandom(11);

/** Pitches are semitones from middle C. */
const hertzAt = (pitch) => 261.63 * 2 ** (pitch / 12);
const run = (pitches, apart, decay) => pitches.flatMap((pitch, i) => chime(hertzAt(pitch), decay, i * apart));
const sweep = (from, to, seconds, level = 1) => struck(tone(slide(from, to, seconds)), level, seconds);
const hiss = (from, to, seconds, level = 1) => struck(rumble(slide(from, to, seconds)), level, seconds);

const EFFECTS = {
  hop: [0.25, 0.4, [sweep(300, 850, 0.07, 2)]],
  squash: [0.35, 0.55, [sweep(110, 620, 0.11, 1.5), hiss(3000, 600, 0.02)]],
  splash: [0.9, 0.6, [hiss(7000, 1500, 0.2), sweep(180, 700, 0.06, 0.7), struck(sweep(400, 1100, 0.04), 0.4, 1, 0.2)]],
  hurt: [0.4, 0.5, [sweep(700, 110, 0.12, 3)]],
  tick: [0.1, 0.4, knock(900, 0.8, 0.02)],
  boost: [0.5, 0.5, [hiss(500, 5000, 0.14), sweep(90, 420, 0.14)]],
  cleared: [1.2, 0.55, run([7, 12, 16, 19, 24], 0.08, 0.2)],
  defeat: [1.5, 0.5, run([7, 6, 5, -1], 0.22, 0.25)],
};

/** An instrument is its partials, as `note` takes them. */
const PAN = [1, 0.6, 0.2, 0.25].map((level, i) => [i + 1, level, 0.2 / (1 + i / 2)]);
const SQUARE = [1, 3, 5, 7].map((harmonic) => [harmonic, 1 / harmonic, 0.17 - harmonic / 80]);
const SAW = [1, 2, 3, 4, 5, 6].map((harmonic) => [harmonic, 1 / harmonic, 0.22 / Math.sqrt(harmonic)]);

/** A bar is its bass pitch and eight half beats of melody, where a dot is a rest. `bass` is played on every bar's pitch. */
const TUNES = {
  calypso: {
    tempo: 132,
    instrument: PAN,
    bass: '0 . . 7 . . 12 .',
    bars: [
      [-19, '9 . 12 9 . 5 . 9'],
      [-14, '10 . 14 10 . 17 . 14'],
      [-12, '16 . 12 7 . 10 . 16'],
      [-19, '17 . . 12 9 . . .'],
      [-19, '21 . 17 12 . 17 . 21'],
      [-14, '22 . 17 14 . 17 . 22'],
      [-12, '19 19 . 16 . 12 14 16'],
      [-19, '17 . 12 . 5 . . .'],
    ],
  },
  stroll: {
    tempo: 140,
    instrument: SQUARE,
    bass: '0 . 7 . 12 . 7 .',
    bars: [
      [-17, '7 . 11 14 . 11 14 .'],
      [-20, '16 . 14 11 . 7 . .'],
      [-12, '12 . 16 19 . 16 12 .'],
      [-22, '14 . 18 . 9 . . .'],
      [-17, '7 . 11 14 . 19 18 .'],
      [-20, '16 . 19 23 . 19 16 .'],
      [-22, '21 . 18 14 . 16 18 .'],
      [-17, '19 . 14 . 7 . . .'],
    ],
  },
  orbit: {
    tempo: 124,
    instrument: SAW,
    bass: '0 0 12 0 0 12 0 12',
    bars: [
      [-27, '9 . . 4 . . 12 .'],
      [-27, '11 . 9 . 4 . . .'],
      [-31, '9 . . 5 . . 12 .'],
      [-29, '14 . 11 . 7 . . .'],
      [-27, '16 . . 12 . . 9 .'],
      [-24, '16 . 19 . 12 . . .'],
      [-22, '17 . . 14 . . 9 .'],
      [-20, '16 . 11 . 8 . 11 .'],
    ],
  },
};

function loopOf({ tempo, instrument, bass, bars }) {
  const half = 30 / tempo;
  const play = (line, start, lift, peak) =>
    line
      .split(' ')
      .flatMap((pitch, i) =>
        pitch === '.' ? [] : [[start + i, note(hertzAt(lift + Number(pitch)), peak, instrument)]],
      );
  const drum = (at, peak, voice) => [at, { seconds: 0.3, peak, voices: [voice] }];
  const notes = bars.flatMap(([root, melody], bar) => [
    ...play(melody, 8 * bar, 0, 0.24),
    ...play(melody, 8 * bar + 3, 0, 0.05),
    ...play(bass, 8 * bar, root, 0.22),
    ...[0, 4].map((i) => drum(8 * bar + i, 0.25, sweep(150, 45, 0.05))),
    ...[2, 6, 7].map((i) => drum(8 * bar + i, i < 7 ? 0.08 : 0.04, hiss(9000, 5000, 0.025))),
  ]);
  return mixed({ seconds: 8 * half * bars.length, notes: notes.map(([at, recipe]) => [at * half, recipe]) });
}

for (const [name, [seconds, peak, voices]] of Object.entries(EFFECTS))
  writeSound(`sounds/${name}`, render({ seconds, peak, voices }));
for (const [name, tune] of Object.entries(TUNES)) writeSound(`sounds/${name}`, loopOf(tune));
