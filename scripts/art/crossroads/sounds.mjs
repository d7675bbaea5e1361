// The game's effects and its tune, as recipes for `render`.
import { arpeggio, bass, hertzOf, marimba, pluck, shaker, wobble } from '../music.mjs';
import { knock, rumble, slide, steady, struck, tone } from '../synth.mjs';

const horn = (name, decay, start) =>
  [1, 2, 3, 4].map((partial) =>
    struck(tone(wobble(steady(partial * hertzOf(name)), 0.004, 6)), 1 / partial, decay, start),
  );

export const EFFECTS = {
  bow: {
    seconds: 0.15,
    peak: 0.22,
    voices: [struck(tone(slide(700, 260, 0.03)), 1, 0.035), struck(rumble(steady(6000)), 0.5, 0.03)],
  },
  cannon: {
    seconds: 0.3,
    peak: 0.4,
    voices: [struck(tone(slide(220, 55, 0.04)), 1.4, 0.08), struck(rumble(steady(900)), 0.7, 0.05)],
  },
  frost: { seconds: 0.5, peak: 0.07, voices: arpeggio('E6 B6', 0.05, 0.1) },
  pop: { seconds: 0.14, peak: 0.35, voices: [struck(tone(slide(260, 900, 0.04)), 1.3, 0.035)] },
  build: { seconds: 0.35, peak: 0.5, voices: [...knock(190, 1, 0.05, 0), ...knock(290, 0.7, 0.04, 0.1)] },
  refuse: {
    seconds: 0.3,
    peak: 0.35,
    voices: [0, 0.12].map((at) => struck(tone(wobble(steady(140), 0.3, 70)), 1.5, 0.05, at)),
  },
  horn: { seconds: 1.5, peak: 0.4, voices: [...horn('D3', 0.14, 0), ...horn('A3', 0.35, 0.25)] },
};

const BEAT = 60 / 112;
/** Each bar is its bass note, and eight half beats of melody, where a dot is a rest. */
const BARS = [
  ['D2', 'D5 . A4 D5 F5 . E5 D5'],
  ['C2', 'E5 . C5 . G4 . C5 .'],
  ['D2', 'D5 . A4 D5 F5 . G5 A5'],
  ['A2', 'E5 . . . A4 . . .'],
  ['F2', 'A5 . F5 A5 C6 . A5 .'],
  ['C2', 'G5 . E5 . C5 . E5 G5'],
  ['G2', 'D5 . B4 D5 G5 . F5 E5'],
  ['D2', 'D5 . A4 . D5 . . .'],
];

/** A loop, once on a marimba and once plucked: its length, and each note's start and recipe. */
export const TUNE = {
  seconds: 2 * BARS.length * 4 * BEAT,
  notes: [...BARS, ...BARS].flatMap(([root, melody], bar) =>
    melody.split(' ').flatMap((name, half) => {
      const lead = name !== '.' && (bar < BARS.length ? marimba : pluck)(name, 0.22);
      const parts = [half % 2 ? shaker(0.04) : bass(root, 0.2, half % 4 ? 3 : 2), lead];
      return parts.filter(Boolean).map((recipe) => [BEAT * (4 * bar + half / 2), recipe]);
    }),
  ),
};
