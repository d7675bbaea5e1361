// A rally car whose wheels stand on y = 0. Each copy tints the material `paint`.
import { BoxGeometry, CylinderGeometry, ExtrudeGeometry, Shape, Vector2 } from 'three';
import { meshIn, painted } from '../cloud-hop/painting.mjs';
import { QUARTER, axle, bothSides, box } from '../modelling.mjs';

const [INK, GLASS, WHITE] = ['#23242e', '#22405e', '#fffaf0'];
const RADIUS = 0.43;

const slab = (size, at) => new BoxGeometry(...size).translate(...at);

/** A side view, as z and y in turn, pulled out to a width. */
function hull(width, bevel, ...outline) {
  const shape = new Shape(outline.flatMap((z, i) => (i % 2 ? [] : new Vector2(z, outline[i + 1]))));
  const options = { depth: width - 2 * bevel, bevelSize: bevel, bevelThickness: bevel, bevelSegments: 2 };
  return new ExtrudeGeometry(shape, options).translate(0, 0, bevel - width / 2).rotateY(-QUARTER);
}

const paint = () =>
  [
    hull(1.76, 0.1, -1.8, 0.48, 1.82, 0.48, 1.86, 0.76, 0.8, 0.96, -1.8, 0.98),
    box([1.46, 0.1, 1.6], [0, 1.55, -0.5]),
    ...bothSides((side) => [
      ...[1.2, -1.15].map((z) => box([0.34, 0.24, 1.16], [side * 0.86, 0.9, z])),
      slab([0.07, 0.52, 0.14], [side * 0.69, 1.28, -0.55]),
      slab([0.07, 0.68, 0.26], [0, 0, 0])
        .rotateX(0.6)
        .translate(side * 0.69, 1.27, -1.38),
      slab([0.07, 0.8, 0.1], [0, 0, 0])
        .rotateX(-0.85)
        .translate(side * 0.69, 1.28, 0.53),
      slab([0.06, 0.3, 0.5], [side * 0.9, 1.46, -1.85]),
    ]),
  ].map((part) => painted(part, 'white'));

const trim = () => [
  painted(hull(1.38, 0.03, -1.6, 1, 0.82, 1, 0.24, 1.5, -1.24, 1.5), GLASS),
  painted(slab([1.8, 0.06, 0.44], [0, 0, 0]).rotateX(0.2).translate(0, 1.48, -1.85), WHITE),
  ...[1.9, -1.86].map((z) => painted(box([1.84, 0.22, 0.24], [0, 0.5, z]), INK)),
  painted(slab([0.5, 0.16, 0.04], [0, 0.78, -1.91]), WHITE),
  ...bothSides((side) => [
    painted(slab([0.06, 0.42, 0.16], [side * 0.5, 1.26, -1.8]), INK),
    painted(slab([0.2, 0.02, 1.56], [side * 0.17, 1.605, -0.5]), WHITE),
    painted(
      slab([0.2, 0.02, 1.04], [0, 0, 0])
        .rotateX(0.187)
        .translate(side * 0.17, 0.965, 1.35),
      WHITE,
    ),
    painted(slab([0.38, 0.17, 0.06], [side * 0.58, 0.86, -1.9]), '#ff2b2b'),
    painted(axle(0.17, 0.03, [side * 0.885, 0.74, 0.02]), WHITE),
    painted(new CylinderGeometry(0.08, 0.08, 0.2, 8).rotateX(QUARTER).translate(side * 0.45, 0.42, -1.95), '#aab0bb'),
    ...[0.22, 0.62].map((x) =>
      painted(new CylinderGeometry(0.15, 0.12, 0.12, 12).rotateX(QUARTER).translate(side * x, 0.76, 1.96), '#fff3b0'),
    ),
  ]),
];

const wheel = () => [
  painted(axle(RADIUS, 0.36, [0, 0, 0]), INK),
  painted(axle(0.26, 0.37, [0, 0, 0]), WHITE),
  ...[0, QUARTER].map((angle) => painted(slab([0.38, 0.42, 0.08], [0, 0, 0]).rotateX(angle), '#7b8190')),
];

export function buildCar(file) {
  const car = file.createNode('car').setMesh(meshIn(file, { paint: paint(), trim: trim() }));
  const mesh = meshIn(file, { trim: wheel() });
  for (const [name, x, z] of [
    ['fl', 1, 1.2],
    ['fr', -1, 1.2],
    ['bl', 1, -1.15],
    ['br', -1, -1.15],
  ])
    car.addChild(
      file
        .createNode(`wheel-${name}`)
        .setMesh(mesh)
        .setTranslation([x * 0.86, RADIUS, z]),
    );
  file.getRoot().listMaterials()[0].setRoughnessFactor(0.35);
  return car;
}
