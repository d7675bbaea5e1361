// What stands by the road, each a list of painted geometries. Trees have few triangles, since there are thousands.
import {
  BoxGeometry,
  ConeGeometry,
  CylinderGeometry,
  DodecahedronGeometry,
  IcosahedronGeometry,
  LatheGeometry,
  PlaneGeometry,
  Vector2,
} from 'three';
import { blob, mix, painted } from '../cloud-hop/painting.mjs';
import { QUARTER, bothSides, faceted } from '../modelling.mjs';

const [INK, WHITE, RED, WOOD] = ['#23242e', '#fffaf0', '#e5402e', '#a8703f'];

const slab = (size, at, color) => painted(new BoxGeometry(...size).translate(...at), color);
const facets = (shape) => faceted(shape.index ? shape.toNonIndexed() : shape);
const trunk = (radius, height, color) =>
  painted(new CylinderGeometry(0.7 * radius, radius, height + 1, 4, 1, true).translate(0, height / 2 - 0.5, 0), color);
const times = (count, make) => Array.from({ length: count }, (_, i) => make(i)).flat();

const pine = () => [
  trunk(0.36, 2, '#6d4a30'),
  ...times(3, (i) =>
    painted(
      facets(new ConeGeometry(2.4 - 0.6 * i, 3.8 - 0.4 * i, 6, 1, i > 0).rotateY(i).translate(0, 3.4 + 1.8 * i, 0)),
      ({ y }) => mix('#1f6b45', '#55b062', y / 8.5),
    ),
  ),
];

const broadleaf = (low, high) => () => [
  trunk(0.34, 3, '#8a6a4a'),
  ...[
    [2.4, 0, 4.4, 0],
    [1.6, 1.3, 3.3, 0.7],
  ].map(([radius, ...at]) =>
    painted(facets(new IcosahedronGeometry(radius).rotateX(radius).translate(...at)), ({ y }) =>
      mix(low, high, (y - 2) / 4),
    ),
  ),
];

const rock = () => [
  painted(facets(new DodecahedronGeometry(1).rotateZ(0.4).scale(1.2, 0.7, 0.9)), ({ y }) =>
    mix('#77787f', '#c2bfb8', y + 0.3),
  ),
];

const flowers = () =>
  times(5, (i) =>
    painted(
      new ConeGeometry(0.16, 0.14, 4).translate(
        1.1 * Math.sin(i * 2.4) * (i / 4),
        0.16,
        1.1 * Math.cos(i * 2.4) * (i / 4),
      ),
      [WHITE, '#ffd84d', '#ff8fb3'][i % 3],
    ),
  );

/** Four metres along Z. */
const fence = () => [
  ...[-1.5, 1.5].map((z) => slab([0.2, 1.5, 0.2], [0, 0.45, z], WOOD)),
  slab([0.26, 0.26, 3.9], [0, 0.95, 0], WHITE),
  slab([0.26, 0.26, 3.9], [0, 0.45, 0], RED),
];

/** Faces −Z, and points to the left of a driver who comes from there. */
const chevron = () => [
  ...bothSides((side) => slab([0.14, 2.2, 0.14], [side * 0.9, 0.7, 0.12], INK)),
  slab([2.6, 1.5, 0.1], [0, 2.1, 0], '#ffd23e'),
  ...[-0.5, 0.5].flatMap((x) =>
    bothSides((side) =>
      painted(new BoxGeometry(0.9, 0.28, 0.14).rotateZ(-side * 0.85).translate(x, 2.1 + side * 0.26, 0), INK),
    ),
  ),
];

const gantry = () => [
  ...bothSides((side) => times(6, (i) => slab([1, 1.4, 1], [side * 8.6, 0.4 + 1.4 * i, 0], i % 2 ? WHITE : RED))),
  slab([16.2, 1.7, 0.5], [0, 7.2, 0], INK),
  ...times(60, (i) =>
    (i + Math.floor(i / 20)) % 2
      ? []
      : slab([0.8, 0.55, 0.54], [0.8 * (i % 20) - 7.6, 6.65 + 0.55 * Math.floor(i / 20), 0], WHITE),
  ),
];

/** Steps of spectators, who face +X. */
const stand = () => [
  ...times(4, (row) => [
    slab([1.4, 2 + 0.8 * row, 16], [-1.4 * row, 0.4 * row, 0], row % 2 ? '#d9d4c8' : '#c3bdb0'),
    ...times(13, (seat) => {
      const pick = (seat * 7 + row * 5 + seat * row) % 11;
      const [x, y, z] = [-1.4 * row, 1 + 0.8 * row, 1.15 * seat - 7 + 0.2 * (row % 2)];
      const shirt = [RED, '#2f7bf5', '#ffd23e', '#2dbd6e', WHITE, '#a06cf0'][pick % 6];
      const skin = ['#f3c9a0', '#c68b59', '#8a5a3a'][pick % 3];
      return pick > 8
        ? []
        : [
            painted(blob([0.3, 0.5, 0.34], [x, y + 0.4, z], 6), shirt),
            painted(blob([0.24, 0.24, 0.24], [x, y + 1.08, z], 6), skin),
          ];
    }),
  ]),
  ...bothSides((side) => [0.5, -4.7].map((x) => slab([0.18, 7, 0.18], [x, 3, side * 7.9], WHITE))),
  ...times(8, (i) =>
    painted(new BoxGeometry(6.6, 0.14, 2.1).rotateZ(0.1).translate(-2, 6.6, 2.1 * i - 7.35), i % 2 ? WHITE : RED),
  ),
];

const house = () => [
  slab([6, 6, 8], [0, 0.8, 0], '#f6ead2'),
  painted(
    facets(new CylinderGeometry(4.3, 4.3, 9, 3).rotateX(-QUARTER).scale(1, 0.5, 1).translate(0, 4.85, 0)),
    '#c9503a',
  ),
  slab([0.8, 2, 0.8], [1.4, 6, 2], '#8d8078'),
  ...[-2.4, 0, 2.4].map((z) => slab([6.1, 1.2, 1], [0, 2.1, z], '#35577a')),
  slab([1.2, 2.4, 8.1], [0, 1.1, 0], '#7a4a2c'),
];

const boat = () => [
  painted(facets(new CylinderGeometry(1, 0.6, 0.9, 6).scale(1, 1, 2.8).translate(0, 0.2, 0)), RED),
  slab([0.12, 6, 0.12], [0, 3.4, 0.7], WOOD),
  painted(facets(new ConeGeometry(1.7, 5, 4).scale(0.04, 1, 1).translate(0, 3.7, 0.3)), WHITE),
];

/** A road's boost pad, which points along +Z. */
const pad = () => [
  painted(new PlaneGeometry(3.4, 6).rotateX(-QUARTER), '#0a8fd6'),
  ...times(3, (i) =>
    bothSides((side) =>
      painted(
        new PlaneGeometry(1.9, 0.55)
          .rotateX(-QUARTER)
          .rotateY(side * 0.7)
          .translate(side * 0.6, 0.02, 1.8 * i - 1.8),
        '#d9fbff',
      ),
    ),
  ),
];

/** Flat underneath, and painted with its own shade, since it is drawn unlit. */
const cloud = () =>
  [
    [17, 0, 0],
    [12, 20, 4],
    [13, -19, -3],
    [8, 34, -2],
    [8, -33, 3],
    [11, 4, 15],
  ].map(([radius, x, z]) => {
    const puff = new IcosahedronGeometry(radius, 1).translate(x, 0.3 * radius, z);
    const { position } = puff.attributes;
    for (let i = 0; i < position.count; i++) position.setY(i, 0.8 * Math.max(0, position.getY(i)));
    return painted(puff, ({ y }) => mix('#d3e2f7', 'white', y / 7));
  });

const balloon = (color) => () => [
  ...times(12, (gore) => {
    const outline = [0.9, 3, 2.6, 5, 4.6, 7.6, 5.5, 10.2, 5, 12.6, 3.2, 14.6, 0, 15.4];
    const points = outline.flatMap((radius, i) => (i % 2 ? [] : new Vector2(radius, outline[i + 1])));
    return painted(facets(new LatheGeometry(points, 1, (gore * QUARTER) / 3, QUARTER / 3)), gore % 2 ? WHITE : color);
  }),
  slab([1.5, 1.1, 1.5], [0, 0.5, 0], WOOD),
  ...bothSides((side) => [-0.6, 0.6].map((z) => slab([0.08, 2.2, 0.08], [side * 0.6, 2, z], INK))),
];

export const SCENERY = {
  ...{ cloud, 'red-balloon': balloon(RED), 'blue-balloon': balloon('#7a5cf0') },
  ...{ pine, oak: broadleaf('#3f8f3a', '#a3d65a'), maple: broadleaf('#d9622b', '#ffc23e') },
  ...{ rock, flowers, fence, chevron, gantry, stand, house, boat, pad },
};
