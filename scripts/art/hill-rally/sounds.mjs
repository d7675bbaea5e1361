// The engine, the tyres and the tune. Each is a loop.
import { bass, mixed, note, hertzOf, pluck, shaker } from '../music.mjs';
import { RATE, between, rumble, slide, steady, struck, tone } from '../synth.mjs';

/** One second of sines, each a whole number of hertz and a level, so that its end meets its start. */
function loopOf(peak, partials) {
  const waves = partials.map(([hertz, level]) => [Math.round(hertz), level, between(0, 2 * Math.PI)]);
  const samples = Array.from({ length: RATE }, (_, i) =>
    Math.tanh(
      waves.reduce((sum, [hertz, level, phase]) => sum + level * Math.sin((2 * Math.PI * hertz * i) / RATE + phase), 0),
    ),
  );
  return samples.map((sample) => peak * sample);
}

const many = (count, make) => Array.from({ length: count }, (_, i) => make(i + 1));
const engine = () =>
  loopOf(0.5, [
    ...many(26, (n) => [36 * n, (n % 2 ? 0.35 : 1) / n ** 0.85]),
    ...many(60, () => [between(60, 900), 0.018]),
  ]);
const skid = () =>
  loopOf(0.5, [...many(24, () => [between(880, 1010), 0.1]), ...many(120, () => [between(300, 3200), 0.03])]);

const BEAT = 60 / 148;
/** Each bar is its bass note, its chord, and eight half beats of melody, where a dot is a rest. */
const BARS = [
  ['A2', 'E4 A4 C5', 'A4 . C5 E5 . A5 G5 E5'],
  ['A2', 'E4 A4 C5', 'G5 . E5 . D5 E5 . .'],
  ['F2', 'F4 A4 C5', 'F4 . A4 C5 . F5 E5 C5'],
  ['G2', 'D4 G4 B4', 'D5 . B4 . G4 B4 D5 .'],
  ['A2', 'E4 A4 C5', 'A4 . C5 E5 . A5 G5 E5'],
  ['C3', 'E4 G4 C5', 'G5 . A5 . C6 . G5 .'],
  ['F2', 'F4 A4 C5', 'A5 . G5 F5 . E5 F5 .'],
  ['G2', 'D4 G4 B4', 'G5 . . . . . D5 E5'],
  ['F2', 'F4 A4 C5', 'F5 . . F5 . G5 A5 .'],
  ['G2', 'D4 G4 B4', 'B5 . . G5 . D5 G5 .'],
  ['C3', 'E4 G4 C5', 'C6 . . G5 . E5 G5 .'],
  ['A2', 'E4 A4 C5', 'A5 . . E5 . C5 E5 .'],
  ['D3', 'D4 F4 A4', 'D5 . F5 A5 . F5 D5 .'],
  ['F2', 'F4 A4 C5', 'F5 . A5 C6 . A5 F5 .'],
  ['G2', 'D4 G4 B4', 'G5 . B5 D6 . B5 G5 .'],
  ['E2', 'E4 G4 B4', 'B5 . G5 . E5 . B4 .'],
];
const lead = (name) =>
  note(
    hertzOf(name),
    0.2,
    [1, 2, 3, 5].map((multiple) => [multiple, 1 / multiple, 0.2 / multiple ** 0.5]),
  );
const kick = () => ({ seconds: 0.2, peak: 0.3, voices: [struck(tone(slide(160, 50, 0.025)), 1, 0.06)] });
const snare = () => ({ seconds: 0.2, peak: 0.14, voices: [struck(rumble(steady(5000)), 0.6, 0.045)] });

const tune = () =>
  mixed({
    seconds: BARS.length * 4 * BEAT,
    notes: BARS.flatMap(([root, chord, melody], bar) =>
      melody
        .split(' ')
        .flatMap((name, half) =>
          [
            bass(root, 0.15, half % 4 === 3 ? 2 : 1),
            [kick, () => shaker(0.04), snare, () => shaker(0.04)][half % 4](),
            ...(name === '.' ? [] : [lead(name)]),
            ...(half % 3 ? [] : chord.split(' ').map((each) => pluck(each, 0.05))),
          ].map((recipe) => [BEAT * (4 * bar + half / 2), recipe]),
        ),
    ),
  });

export const SOUNDS = { engine, skid, tune };
