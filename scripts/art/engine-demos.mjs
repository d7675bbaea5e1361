// Writes the models of the Phaser and PixiJS demos. Sizes are metres, and a model's nose is +Z.
import { join } from 'node:path';
import { Document, NodeIO } from '@gltf-transform/core';
import { TorusGeometry } from 'three';
import { ROOT } from '../project.mjs';
import { QUARTER, axle, ball, bothSides, box, clump, faceted, nodeIn, turned } from './modelling.mjs';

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
