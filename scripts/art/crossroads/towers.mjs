// A tower is a base, by its level, and a head, by its kind. Each fills a square of 2 m. A head's origin is its pivot,
// and it points along +Z.
import { OctahedronGeometry, TorusGeometry } from 'three';
import { blob, paint } from '../cloud-hop/painting.mjs';
import { QUARTER, block, bothSides, box, post, times } from '../modelling.mjs';

const [STONE, SLATE, WOOD, TIMBER, GOLD] = ['#d9d2c3', '#9a97a3', '#c58a4a', '#7a4a28', '#ffc93c'];

const plinth = (height) => box([1.92, height, 1.92], [0, height / 2, 0]);
const merlons = (count, radius, y) => times(count, (_, turn) => block([0.3, 0.22, 0.18], [0, y, radius]).rotateY(turn));
const corners = (make) => bothSides((x) => bothSides((z) => make(x, z)));
const barrel = (radii, length, z) => post(radii, length, [0, z, 0], 10).rotateX(QUARTER);

const COLORS = {
  wall: () => ({
    [SLATE]: [plinth(0.55)],
    [STONE]: corners((x, z) => box([0.84, 0.3, 0.84], [x * 0.46, 0.6 + 0.03 * x * z, z * 0.46])),
  }),
  'base-1': () => ({
    [SLATE]: [plinth(0.45)],
    [TIMBER]: corners((x, z) => block([0.18, 0.6, 0.18], [x * 0.48, 0.7, z * 0.48])),
    [WOOD]: [box([1.4, 0.18, 1.4], [0, 1.02, 0])],
  }),
  'base-2': () => ({
    [SLATE]: [plinth(0.45)],
    [STONE]: [post([0.78, 0.66], 0.5, [0, 0.45, 0]), ...merlons(8, 0.72, 1.2)],
    '#3f7fe0': [post([0.72, 0.86], 0.18, [0, 0.93, 0])],
  }),
  'base-3': () => ({
    '#5a5670': [plinth(0.45)],
    white: [
      post([0.8, 0.7], 0.5, [0, 0.45, 0]),
      ...corners((x, z) => post([0.2, 0.2], 0.6, [x * 0.72, 0.45, z * 0.72], 6)),
    ],
    [GOLD]: [
      post([0.74, 0.86], 0.18, [0, 0.93, 0]),
      ...corners((x, z) => post([0.27, 0], 0.5, [x * 0.72, 1.05, z * 0.72], 6)),
    ],
  }),
  bow: () => ({
    [TIMBER]: [block([0.22, 0.18, 1.2], [0, 0, 0]), post([0.25, 0.14], 0.4, [0, -0.45, 0])],
    '#e5402d': [
      new TorusGeometry(0.66, 0.1, 5, 10, 2 * QUARTER).rotateX(QUARTER).scale(1, 1, 0.7).translate(0, 0.05, 0),
    ],
    white: [
      block([1.3, 0.04, 0.04], [0, 0.08, 0]),
      barrel([0.05, 0.05], 0.9, -0.2).translate(0, 0.14, 0),
      barrel([0.13, 0], 0.25, 0.7).translate(0, 0.14, 0),
    ],
  }),
  cannon: () => ({
    '#343a52': [blob([0.42, 0.42, 0.42], [0, 0.05, -0.15], 10), barrel([0.38, 0.28], 0.85, -0.1).rotateX(-0.45)],
    [GOLD]: [barrel([0.35, 0.35], 0.14, 0.6).rotateX(-0.45)],
    [TIMBER]: bothSides((side) => block([0.14, 0.5, 0.7], [side * 0.44, -0.15, -0.1])),
  }),
  frost: () => ({
    '#5fdcff': [new OctahedronGeometry(0.42).scale(1, 1.8, 1).translate(0, 0.4, 0)],
    '#d8f8ff': times(4, (_, turn) =>
      new OctahedronGeometry(0.16).scale(1, 2, 1).rotateX(0.4).translate(0, 0, 0.45).rotateY(turn),
    ),
  }),
};

export const TOWERS = Object.fromEntries(
  Object.entries(COLORS).map(([name, colors]) => [name, () => ({ stone: paint(colors()) })]),
);
