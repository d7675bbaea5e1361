// The game's effects and its tune, as recipes for `render`.
import { arpeggio, bass, pluck, shaker, wobble } from '../music.mjs';
import { knock, rumble, slide, steady, struck, tone } from '../synth.mjs';

export const EFFECTS = {
  shot: {
    seconds: 0.25,
    peak: 0.5,
    voices: [struck(rumble(slide(7000, 700, 0.03)), 1.6, 0.04), struck(tone(slide(420, 70, 0.025)), 1.2, 0.05)],
  },
  reload: {
    seconds: 1.1,
    peak: 0.45,
    voices: [...knock(500, 0.7, 0.03, 0.05), ...knock(340, 0.9, 0.04, 0.6), ...knock(760, 0.8, 0.025, 0.9)],
  },
  launch: {
    seconds: 0.7,
    peak: 0.6,
    voices: [struck(tone(slide(200, 50, 0.05)), 1.5, 0.09), struck(rumble(slide(900, 3500, 0.2)), 0.9, 0.2)],
  },
  clank: { seconds: 0.15, peak: 0.4, voices: knock(1150, 0.8, 0.04, 0) },
  bolt: { seconds: 0.35, peak: 0.45, voices: [struck(tone(wobble(slide(1500, 240, 0.09), 0.2, 60)), 1.5, 0.1)] },
  portal: { seconds: 0.6, peak: 0.4, voices: [struck(tone(wobble(slide(90, 520, 0.3), 0.25, 18)), 1.4, 0.2)] },
  skitter: {
    seconds: 0.48,
    peak: 0.3,
    voices: [0.01, 0.12, 0.25, 0.36].flatMap((at, i) => knock(620 + 90 * i, 0.6, 0.012, at)),
  },
  supplies: { seconds: 0.7, peak: 0.45, voices: arpeggio('A4 E5 A5', 0.06, 0.14) },
};

const BEAT = 60 / 138;
/** Each bar is its bass note, and eight half beats of melody, where a dot is a rest. */
const BARS = [
  ['A2', 'A4 . . C5 . . E5 .'],
  ['A2', 'D5 . C5 . B4 . G4 .'],
  ['F2', 'A4 . . C5 . . F5 .'],
  ['G2', 'E5 . D5 . B4 . . .'],
  ['A2', 'A4 . . C5 . . E5 .'],
  ['A2', 'A5 . G5 . E5 . D5 .'],
  ['F2', 'F5 . E5 . C5 . A4 .'],
  ['E2', 'B4 . . E5 . . . .'],
  ['D2', 'D5 . F5 D5 A5 . F5 .'],
  ['F2', 'C5 . F5 C5 A5 . F5 .'],
  ['G2', 'D5 . G5 D5 B5 . G5 .'],
  ['E2', 'E5 E5 . E5 . B4 D5 B4'],
];
const KICK = { seconds: 0.25, peak: 0.4, voices: [struck(tone(slide(150, 48, 0.03)), 1.4, 0.08)] };
const SNARE = {
  seconds: 0.2,
  peak: 0.2,
  voices: [struck(rumble(steady(5000)), 0.8, 0.05), struck(tone(steady(190)), 0.5, 0.04)],
};

/** A loop: its length, and each note's start and recipe. */
export const TUNE = {
  seconds: BARS.length * 4 * BEAT,
  notes: BARS.flatMap(([root, melody], bar) =>
    melody.split(' ').flatMap((name, half) => {
      const drum = { 0: KICK, 2: SNARE, 3: KICK, 4: KICK, 6: SNARE }[half];
      const parts = [bass(root, 0.17, half % 4 === 3 ? 2 : 1), shaker(0.04), drum, name !== '.' && pluck(name, 0.2)];
      return parts.filter(Boolean).map((recipe) => [BEAT * (4 * bar + half / 2), recipe]);
    }),
  ),
};
