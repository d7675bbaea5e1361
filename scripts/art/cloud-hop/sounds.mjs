// The game's effects and its tune, as recipes for `render`.
import { arpeggio, bass, hertzOf, marimba, pluck, shaker, wobble } from '../music.mjs';
import { chime, rumble, slide, steady, struck, tone } from '../synth.mjs';

export const EFFECTS = {
  jump: {
    seconds: 0.22,
    peak: 0.45,
    voices: [struck(tone(slide(260, 720, 0.09)), 0.8, 0.07), struck(tone(slide(520, 1440, 0.09)), 0.2, 0.05)],
  },
  dash: {
    seconds: 0.35,
    peak: 0.55,
    voices: [struck(rumble(slide(6000, 500, 0.1)), 1, 0.11), struck(tone(slide(700, 180, 0.08)), 0.25, 0.08)],
  },
  land: {
    seconds: 0.14,
    peak: 0.4,
    voices: [struck(tone(slide(170, 70, 0.03)), 0.8, 0.035), struck(rumble(steady(900)), 0.5, 0.02)],
  },
  boing: {
    seconds: 0.5,
    peak: 0.55,
    voices: [
      struck(tone(wobble(slide(130, 480, 0.14), 0.13, 22)), 0.9, 0.16),
      struck(rumble(steady(2500)), 0.5, 0.015),
    ],
  },
  ouch: { seconds: 0.45, peak: 0.55, voices: [struck(tone(wobble(slide(620, 130, 0.16), 0.07, 30)), 2, 0.11)] },
  flag: { seconds: 0.9, peak: 0.5, voices: arpeggio('G4 C5 E5 G5', 0.075, 0.18) },
  fanfare: {
    seconds: 1.9,
    peak: 0.6,
    voices: [
      ...arpeggio('C5 E5 G5 C6', 0.12, 0.14),
      ...arpeggio('G5 C6 E6', 0.01, 0.4).map((voice) => struck(voice, 0.8, 9, 0.6)),
      ...chime(hertzOf('C4'), 0.45, 0.6),
    ],
  },
};

const BEAT = 60 / 120;
/** Each bar is its bass note, its chord, and eight half beats of melody, where a dot is a rest. */
const BARS = [
  ['C3', 'E4 G4 C5', 'E5 . G5 . C6 . G5 E5'],
  ['G2', 'D4 G4 B4', 'D5 . G5 . B5 A5 G5 .'],
  ['A2', 'E4 A4 C5', 'C5 . E5 . A5 . G5 E5'],
  ['F2', 'F4 A4 C5', 'F5 E5 F5 A5 . . . .'],
  ['C3', 'E4 G4 C5', 'E5 . G5 . C6 . D6 E6'],
  ['G2', 'D4 G4 B4', 'D6 . B5 . G5 . A5 B5'],
  ['F2', 'F4 A4 C5', 'C6 . A5 . F5 G5 A5 .'],
  ['G2', 'D4 G4 B4', 'G5 . . D5 G5 . . .'],
  ['A2', 'E4 A4 C5', 'A5 . . G5 A5 . C6 .'],
  ['E2', 'E4 G4 B4', 'B5 . . G5 E5 . . .'],
  ['F2', 'F4 A4 C5', 'F5 . . E5 F5 . A5 .'],
  ['C3', 'E4 G4 C5', 'G5 . . E5 C5 . . .'],
  ['D3', 'D4 F4 A4', 'D5 E5 F5 . A5 . F5 .'],
  ['G2', 'D4 G4 B4', 'G5 A5 B5 . D6 . B5 .'],
  ['C3', 'E4 G4 C5', 'C6 . G5 . E5 . G5 .'],
  ['G2', 'D4 G4 B4', 'D5 . . . . . G4 B4'],
];

/** A loop: its length, and each note's start and recipe. */
export const TUNE = {
  seconds: BARS.length * 4 * BEAT,
  notes: BARS.flatMap(([root, chord, melody], bar) => {
    // Every second half beat comes a little late, for a skip in its step.
    const at = (half) => BEAT * (4 * bar + half / 2 + (half % 2) * 0.06);
    return [
      ...melody.split(' ').flatMap((name, half) =>
        name === '.'
          ? []
          : [
              [at(half), marimba(name, 0.26)],
              [at(half) + 1.5 * BEAT, marimba(name, 0.04)],
            ],
      ),
      ...[
        [0, 1],
        [3, 1],
        [4, 1.5],
      ].map(([half, multiple]) => [at(half), bass(root, half === 3 ? 0.14 : 0.24, multiple)]),
      ...[2, 6].flatMap((half) => chord.split(' ').map((name, i) => [at(half) + 0.012 * i, pluck(name, 0.07)])),
      ...[1, 2, 3, 5, 6, 7].map((half) => [at(half), shaker(half % 2 ? 0.025 : 0.05)]),
    ];
  }),
};
