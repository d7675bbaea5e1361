// Writes Sumo's models and sounds. Sizes are metres, and a model's nose is +Z. It needs `lame` on the PATH.
import { BoxGeometry, ConeGeometry, CylinderGeometry, TorusGeometry } from 'three';
import { seededRandom } from 'three/src/math/MathUtils.js';
import { blob, meshIn, mix, painted } from './cloud-hop/painting.mjs';
import { QUARTER, bothSides, clump, faceted } from './modelling.mjs';
import { hertzOf, mixed, pluck, shaker } from './music.mjs';
import { knock, render, rumble, slide, steady, struck, tone } from './synth.mjs';
import { writeModel, writeSound } from './writing.mjs';

const [INK, RED, WOOD] = ['#231c2b', '#d8402c', '#8a5a3c'];
const slab = (size, at, color) => painted(new BoxGeometry(...size).translate(...at), color);
const post = (radius, height, at, color) =>
  painted(new CylinderGeometry(radius, radius * 1.1, height, 10).translate(...at), color);
const roof = (radius, height, at, color) =>
  painted(faceted(new ConeGeometry(radius, height, 4).rotateY(QUARTER / 2).toNonIndexed()).translate(...at), color);
const rock = (radius, at) =>
  painted(faceted(clump(radius, [0, 0, 0]).scale(1, 0.55, 0.9)).translate(...at), (_, { y }) =>
    y > 0.8 ? '#79b35c' : '#8b8da0',
  );
const round = (count, part) => Array.from({ length: count }, (_, i) => part(i).rotateY((i * 4 * QUARTER) / count));

/** Each model's painted parts, by the name of their material. */
const MODELS = {
  wrestler: {
    skin: [
      blob([0.85, 0.85, 0.85], [0, 0, 0], 22),
      ...bothSides((x) => [
        blob([0.22, 0.22, 0.4], [0.82 * x, 0.08, 0.3], 10),
        blob([0.22, 0.25, 0.14], [0.8 * x, 0.15, 0.68], 10),
        blob([0.27, 0.17, 0.36], [0.47 * x, -0.7, 0.22], 10),
      ]),
    ].map((part) => painted(part, 'white')),
    face: [
      painted(blob([0.55, 0.32, 0.55], [0, 0.6, -0.16]), INK),
      painted(blob([0.17, 0.18, 0.28], [0, 1.04, -0.14], 10), INK),
      post(0.12, 0.1, [0, 0.93, -0.18], 'white'),
      painted(blob([0.16, 0.06, 0.06], [0, 0.08, 0.82], 8), INK),
      ...bothSides((x) => [
        painted(blob([0.21, 0.21, 0.21], [0.27 * x, 0.34, 0.62], 10), 'white'),
        painted(blob([0.1, 0.1, 0.1], [0.25 * x, 0.39, 0.76], 8), INK),
        painted(new BoxGeometry(0.42, 0.1, 0.16).rotateZ(0.35 * x).translate(0.26 * x, 0.56, 0.67), INK),
      ]),
    ],
  },
  ring: {
    clay: [
      painted(new CylinderGeometry(6.4, 6.2, 4, 48).translate(0, -0.7, 0), ({ y }) => mix('#6b4438', '#c58552', y)),
      painted(new CylinderGeometry(6.5, 6.5, 0.3, 48).translate(0, 1.35, 0), (_, { y }) => (y > 0.5 ? '#f2cf98' : RED)),
      painted(new TorusGeometry(3.2, 0.05, 3, 48).rotateX(QUARTER).translate(0, 1.49, 0), '#dcb174'),
      ...round(20, (i) => painted(blob([0.98, 0.16, 0.22], [0, 1.52, 6.2], 8), i % 5 ? '#e0b552' : RED)),
      ...round(20, (i) => slab([1.2, 1, 0.06], [0, 0.7, 6.45], i % 2 ? 'white' : '#5b3a8c')),
      ...bothSides((x) => slab([0.18, 0.02, 2], [1.3 * x, 1.5, 0], 'white')),
    ],
  },
  gate: {
    wood: [
      ...bothSides((x) => [
        post(0.36, 7, [2.9 * x, 1.5, 0], RED),
        post(0.5, 2.8, [2.9 * x, -0.6, 0], INK),
        painted(new BoxGeometry(1.8, 0.3, 1).rotateZ(0.2 * x).translate(4 * x, 5.55, 0), INK),
      ]),
      slab([7.6, 0.4, 0.35], [0, 3.9, 0], RED),
      slab([8, 0.4, 0.7], [0, 5.05, 0], RED),
      slab([6.4, 0.3, 1], [0, 5.38, 0], INK),
      slab([0.7, 0.9, 0.45], [0, 4.5, 0], '#ffd23e'),
    ],
  },
  stand: {
    wood: [
      slab([8.4, 0.3, 2], [0, 0.9, 0], '#c99562'),
      slab([8.4, 0.3, 1.8], [0, 1.8, -1.7], '#c99562'),
      ...Array.from({ length: 12 }, (_, i) => slab([0.7, 0.6, 0.05], [0.7 * i - 3.85, 0.5, 1], i % 2 ? 'white' : RED)),
      ...bothSides((x) => [
        post(0.15, 3, [4 * x, -0.5, 0.8], WOOD),
        post(0.12, 7.5, [4 * x, 1.5, -2.4], WOOD),
        slab([0.8, 2.4, 0.05], [3.5 * x, 3.9, -2.4], x > 0 ? '#ffd23e' : '#5b3a8c'),
      ]),
    ],
  },
  cherry: {
    tree: [
      rock(3, [0, -0.2, 0]),
      rock(1.3, [2.6, -0.1, 1.4]),
      post(0.3, 3.2, [0, 2.4, 0], '#5d3b36'),
      ...[
        clump(1.8, [0, 4.9, 0]),
        clump(1.3, [1.7, 4.1, 0.4]),
        clump(1.3, [-1.6, 4.2, 0.3]),
        clump(1, [0, 4, 1.4]),
      ].map((part) => painted(faceted(part), ({ y }) => mix('#f06fa0', '#ffd3e2', (y - 3.2) / 3), { flat: true })),
    ],
  },
  lantern: {
    stone: [
      rock(1.3, [0, -0.1, 0]),
      post(0.2, 1.6, [0, 1.2, 0], '#a9abbb'),
      slab([1, 0.16, 1], [0, 2, 0], '#a9abbb'),
      roof(1.05, 0.6, [0, 3.05, 0], RED),
    ],
    paper: [slab([0.66, 0.7, 0.66], [0, 2.42, 0], '#ffe2a0')],
  },
};

seededRandom(3);
const drum = (level, hertz = 62, start = 0) => [
  struck(tone(slide(hertz * 2.2, hertz, 0.03)), level, 0.2, start),
  struck(rumble(steady(700)), level * 0.6, 0.03, start),
];
const EFFECTS = {
  drum: { seconds: 1, peak: 0.85, voices: [...drum(0.7, 80), ...drum(1.2, 70, 0.14)] },
  splash: {
    seconds: 1,
    peak: 0.7,
    voices: [struck(rumble(slide(7000, 1200, 0.3)), 0.9, 0.24), struck(tone(slide(140, 520, 0.08)), 0.6, 0.08)],
  },
  gong: {
    seconds: 2.5,
    peak: 0.7,
    voices: [1, 1.012, 1.51, 2.05, 2.74, 3.9].map((mode) => struck(tone(steady(147 * mode)), 0.3 / mode, 0.9 / mode)),
  },
};

/** Each bar is eight half beats of a koto, where a dot is a rest. */
const BARS = [
  'A4 . B4 C5 E5 . C5 B4',
  'A4 . E4 . F4 E4 . .',
  'A4 . B4 C5 E5 . F5 E5',
  'B4 C5 B4 . A4 . . .',
  'E5 . F5 A5 B5 . A5 F5',
  'E5 . C5 . E5 F5 E5 .',
  'C5 B4 A4 . F4 . E4 F4',
  'A4 . . E4 A4 . . .',
];
const HALF = 60 / 132 / 2;
const notes = BARS.flatMap((melody, bar) =>
  melody
    .split(' ')
    .flatMap((name, half) =>
      [
        name !== '.' && pluck(name, 0.26),
        [0, 3, 4].includes(half) && { seconds: 0.8, peak: half ? 0.25 : 0.45, voices: drum(1, hertzOf('A2') * 0.75) },
        half % 4 === 2 ? { seconds: 0.15, peak: 0.13, voices: knock(900, 0.5, 0.02) } : shaker(0.02),
      ]
        .filter(Boolean)
        .map((recipe) => [HALF * (8 * bar + half), recipe]),
    ),
);

for (const [name, parts] of Object.entries(MODELS))
  await writeModel(`sumo/art/${name}`, (file) => file.createNode(name).setMesh(meshIn(file, parts)));
for (const [name, recipe] of Object.entries(EFFECTS)) writeSound(`sumo/art/${name}`, render(recipe));
writeSound('sumo/art/tune', mixed({ seconds: BARS.length * 8 * HALF, notes }));
