// Writes the models and sounds of the Phaser and PixiJS demos. Sizes are metres, and a model's nose is +Z.
// It needs `lame` on the PATH.
import { join } from 'node:path';
import { Document, NodeIO } from '@gltf-transform/core';
import { TorusGeometry } from 'three';
import { seededRandom } from 'three/src/math/MathUtils.js';
import { ROOT } from '../project.mjs';
import { QUARTER, axle, ball, bothSides, box, clump, faceted, nodeIn, turned } from './modelling.mjs';
import { bass, marimba, mixed, pluck, shaker, wobble } from './music.mjs';
import { knock, render, rumble, slide, steady, struck, tone } from './synth.mjs';
import { writeSound } from './writing.mjs';

/** Each model's parts, by colour. */
const MODELS = {
  'phaser/kart': {
    '#2563eb': [box([1.05, 0.4, 1.9], [0, 0.4, 0]), box([0.7, 0.3, 0.7], [0, 0.55, 0.55])],
    '#ffd23f': [
      box([1.6, 0.2, 0.3], [0, 0.3, 1]),
      box([1.4, 0.1, 0.36], [0, 0.95, -0.98]),
      box([0.2, 0.3, 0.68], [0, 0.57, 0.56]),
    ],
    '#252b38': bothSides((x) => [axle(0.3, 0.3, [0.68 * x, 0.3, 0.52]), axle(0.36, 0.38, [0.7 * x, 0.36, -0.55])]),
    '#ffffff': [ball(0.3, [0, 1.05, -0.2]), box([0.66, 0.4, 0.4], [0, 0.68, -0.25])],
    '#e5484d': [ball(0.24, [0, 1.07, -0.09])],
  },
  'phaser/skittle': {
    '#fffaf0': [
      turned(0, 0, 0.22, 0, 0.31, 0.25, 0.35, 0.55, 0.29, 0.88, 0.17, 1.15),
      turned(0.15, 1.35, 0.2, 1.55, 0.19, 1.66, 0.12, 1.76, 0, 1.8),
    ],
    '#e5484d': [turned(0.17, 1.15, 0.14, 1.26, 0.15, 1.35), turned(0.345, 0.66, 0.315, 0.8), ball(0.1, [0, 1.72, 0])],
  },
  'phaser/tree': {
    '#8a5a36': [turned(0.5, 0, 0.3, 0.5, 0.24, 2.4)],
    '#2f9150': [clump(1.25, [0, 2.9, 0]), clump(0.85, [0.9, 2.4, 0.4]), clump(0.8, [-0.8, 2.5, -0.5])].map(faceted),
    '#4bb25c': [clump(0.8, [-0.3, 3.7, 0.3])].map(faceted),
  },
  'phaser/goose': {
    '#ffffff': [
      ball(0.5, [0, 0, 0]).scale(1, 0.85, 1.4).translate(0, 0.7, -0.1),
      turned(0.2, 0.8, 0.13, 1.5).translate(0, 0, 0.5),
      ball(0.24, [0, 1.55, 0.6]),
    ],
    '#aab4c4': bothSides((x) =>
      box([0.7, 0.16, 0.7], [0, 0, 0])
        .rotateY(0.6 * x)
        .translate(0.55 * x, 0.95, -0.25),
    ),
    '#ff8a1f': [box([0.22, 0.16, 0.45], [0, 1.52, 0.92])],
  },
  'pixi/keg': {
    '#d8342c': [turned(0, -0.5, 0.38, -0.5, 0.47, -0.17, 0.47, 0.17, 0.38, 0.5, 0, 0.5)],
    '#ffd23f': [-1, 1].map((y) => turned(0.455, 0.28 * y - 0.06, 0.455, 0.28 * y + 0.06)),
  },
  'pixi/barrel': {
    '#46536d': [
      turned(0, -0.75, 0.35, -0.62, 0.48, -0.3, 0.46, 0.3, 0.39, 1.6, 0.3, 1.6, 0.3, 1).rotateX(QUARTER),
      ball(0.14, [0, 0, -0.82]),
    ],
    '#f0b93a': [0.45, 1.6].map((z) => new TorusGeometry(0.47 - z / 20, 0.08, 8, 16).translate(0, 0, z)),
  },
  'pixi/carriage': {
    '#b3452f': bothSides((x) => [box([0.16, 0.8, 1.5], [0.55 * x, 0.85, -0.2])]),
    '#c98c4a': bothSides((x) => [
      new TorusGeometry(0.6, 0.1, 8, 20).rotateY(QUARTER).translate(0.75 * x, 0.7, 0),
      ...[0, 1, 2].map((i) =>
        box([0.1, 1.2, 0.1], [0, 0, 0])
          .rotateX((i * Math.PI) / 3)
          .translate(0.75 * x, 0.7, 0),
      ),
    ]),
    '#f0b93a': [axle(0.15, 1.75, [0, 0.7, 0])],
  },
};

for (const [name, colors] of Object.entries(MODELS)) {
  const file = new Document();
  file.getRoot().setDefaultScene(file.createScene().addChild(nodeIn(file, colors)));
  await new NodeIO().write(join(ROOT, 'demo', `${name}.glb`), file);
}

seededRandom(7);
const EFFECTS = {
  'phaser/skittle': { seconds: 0.35, peak: 0.7, voices: [...knock(520, 0.8, 0.04), ...knock(700, 0.4, 0.03, 0.11)] },
  'phaser/boost': {
    seconds: 0.7,
    peak: 0.5,
    voices: [struck(tone(wobble(slide(70, 240, 0.25), 0.3, 45)), 3, 0.2), struck(rumble(steady(3000)), 0.6, 0.2)],
  },
  'phaser/honk': {
    seconds: 0.5,
    peak: 0.5,
    voices: [0, 0.2].flatMap((at) => [1, 2, 3].map((n) => struck(tone(slide(300 * n, 420 * n, 0.03)), 2, 0.05, at))),
  },
  'pixi/pop': { seconds: 0.4, peak: 0.5, voices: [struck(tone(wobble(slide(500, 1500, 0.12), 0.1, 28)), 1, 0.09)] },
};

/** A loop. Each bar is its bass note, its chord, and eight half beats of melody, where a dot is a rest. */
function tune(beatsPerMinute, lead, bars) {
  const HALF = 30 / beatsPerMinute;
  const notes = bars.flatMap(([root, chord, melody], bar) =>
    melody
      .split(' ')
      .flatMap((name, half) =>
        [
          ...(name === '.' ? [] : [lead(name, 0.26)]),
          ...(half % 4 === 0 ? [bass(root, 0.26, half ? 1.5 : 1)] : []),
          ...(half % 4 === 2 ? chord.split(' ').map((each) => pluck(each, 0.07)) : []),
          shaker(half % 2 ? 0.02 : 0.045),
        ].map((recipe) => [HALF * (8 * bar + half), recipe]),
      ),
  );
  return mixed({ seconds: bars.length * 8 * HALF, notes });
}

const TUNES = {
  phaser: tune(152, marimba, [
    ['G2', 'G3 B3 D4', 'G4 B4 D5 G5 . D5 E5 D5'],
    ['C3', 'G3 C4 E4', 'E5 . C5 . E5 G5 E5 .'],
    ['G2', 'G3 B3 D4', 'D5 B4 G4 B4 D5 . G5 .'],
    ['D3', 'A3 C4 D4', 'A5 . A5 G5 E5 D5 . .'],
    ['E2', 'G3 B3 E4', 'E5 G5 B5 . A5 G5 E5 .'],
    ['C3', 'G3 C4 E4', 'C5 E5 G5 . A5 G5 E5 C5'],
    ['D3', 'A3 C4 D4', 'D5 . A4 . D5 E5 D5 A4'],
    ['G2', 'G3 B3 D4', 'G4 . D5 . G5 . . .'],
  ]),
  pixi: tune(104, pluck, [
    ['D3', 'F3 A3 D4', 'D5 . A4 D5 F5 . E5 D5'],
    ['C3', 'G3 C4 E4', 'E5 . C5 . G4 . . .'],
    ['D3', 'F3 A3 D4', 'D5 . A4 D5 F5 . G5 A5'],
    ['A2', 'A3 C4 E4', 'E5 . . C5 A4 . . .'],
    ['F2', 'F3 A3 C4', 'A5 . F5 A5 C6 . A5 F5'],
    ['G2', 'G3 B3 D4', 'G5 . D5 G5 B5 . G5 .'],
    ['A2', 'A3 C4 E4', 'A5 G5 E5 . C5 D5 E5 .'],
    ['D3', 'F3 A3 D4', 'D5 . A4 . D5 . . .'],
  ]),
};

for (const [name, recipe] of Object.entries(EFFECTS)) writeSound(name, render(recipe));
for (const [demo, samples] of Object.entries(TUNES)) writeSound(`${demo}/tune`, samples);
