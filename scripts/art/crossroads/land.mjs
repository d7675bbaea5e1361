// The field of 11 × 11 squares, its two roads, the caves that they come from, the villages, and the woods around.
import { CircleGeometry, IcosahedronGeometry, PlaneGeometry } from 'three';
import { seededRandom } from 'three/src/math/MathUtils.js';
import { meshIn, mix, paint, painted } from '../cloud-hop/painting.mjs';
import { QUARTER, block, bothSides, faceted, post, times } from '../modelling.mjs';
import { between } from '../synth.mjs';

const patch = (width, depth, at) => new PlaneGeometry(width, depth).rotateX(-QUARTER).translate(...at);
const lump = (radii, at) =>
  faceted(new IcosahedronGeometry(1, 0).rotateY(between(0, 6)).scale(...radii)).translate(...at);
/** Painted geometries for the road from north to south, and turned for the one from west to east. */
const bothRoads = (make) => [0, QUARTER].flatMap((turn) => make().map((part) => part.rotateY(turn)));

const squares = () =>
  times(121, (i) => {
    const [column, row] = [(i % 11) - 5, Math.floor(i / 11) - 5];
    const shades = column && row ? ['#7cc24e', '#8dd05a'] : ['#dcb878', '#e6c588'];
    return painted(patch(2, 2, [2 * column, 0.02, 2 * row]), mix(...shades, (i % 2) + between(-0.15, 0.15)));
  });

const fence = (z) =>
  bothSides((side) =>
    paint({
      '#8a5a32': times(6, (i) => block([0.22, 0.7, 0.22], [side * (1.3 + 1.98 * i), 0.35, z])),
      '#c58a4a': [0.25, 0.52].map((y) => block([9.9, 0.1, 0.1], [side * 6.25, y, z])),
    }),
  );

const cave = () =>
  paint({
    '#6f6788': [
      ...bothSides((side) => lump([1.4, 2.4, 1.7], [side * 2.3, 0.6, -14.4])),
      lump([2.6, 1.1, 1.9], [0, 2.7, -14.7]),
    ],
    '#59526f': [
      lump([3.6, 3.4, 2], [0, 0.8, -17]),
      ...bothSides((side) => lump([1.3, 1.2, 1.3], [side * 4, 0.3, -15])),
    ],
  });

function house(x, z, roof) {
  const turn = between(-0.4, 0.4);
  return paint({
    '#fff1d6': [block([1.9, 1.2, 1.6], [0, 0.6, 0]), block([0.3, 0.9, 0.3], [0.55, 1.8, -0.2])],
    [roof]: [
      post([1.6, 0.15], 1.1, [0, 1.2, 0], 4)
        .rotateY(QUARTER / 2)
        .scale(1.05, 1, 0.92),
    ],
    '#6a4226': [block([0.42, 0.8, 1.66], [-0.35, 0.4, 0])],
    '#6cc4f0': [block([0.4, 0.36, 1.66], [0.45, 0.7, 0]), block([1.96, 0.36, 0.4], [0, 0.7, 0])],
  }).map((part) => part.rotateY(turn).translate(x, 0, z));
}

const village = () => [
  ...[
    [-2.9, 14, '#e5533d'],
    [2.9, 14.2, '#3f7fe0'],
    [-5.6, 15.2, '#f2a03d'],
    [5.7, 14.6, '#e5533d'],
    [2.8, 17.2, '#f2a03d'],
    [-2.9, 17.4, '#3f7fe0'],
  ].flatMap((each) => house(...each)),
  ...paint({
    '#d9d2c3': bothSides((side) => post([0.42, 0.36], 1.2, [side * 1.45, 0, 11.9])),
    '#3f7fe0': bothSides((side) => post([0.55, 0], 0.8, [side * 1.45, 1.2, 11.9])),
  }),
];

const trunk = () => ({ '#7a4a28': [post([0.2, 0.16], 1, [0, 0, 0], 4)] });
const pine = (color) =>
  paint({ ...trunk(), [color]: times(3, (i) => post([1.15 - 0.28 * i, 0], 1.4, [0, 0.6 + 0.7 * i, 0], 6)) });
const oak = (color) =>
  paint({ ...trunk(), [color]: [lump([1.25, 1.15, 1.25], [0, 1.7, 0]), lump([0.7, 0.7, 0.7], [0.7, 1.2, 0.4])] });
const flowers = (color) =>
  paint({ [color]: times(3, (_, turn) => lump([0.12, 0.12, 0.12], [0, 0.1, between(0.2, 0.5)]).rotateY(turn)) });

/** Nodes that share a few meshes, which keeps the file small. */
function woodsIn(file) {
  const [trees, beds] = [
    [pine('#2f8f55'), pine('#3fa35a'), pine('#27794f'), oak('#6fbf45'), oak('#58ad44'), oak('#f2a63d')],
    ['white', '#ffd84d', '#ff8fb0'].map(flowers),
  ].map((kinds) => kinds.map((land) => meshIn(file, { land })));
  return times(23 * 23, (i) => {
    const [x, z] = [i % 23, Math.floor(i / 23)].map((at) => 3.1 * (at - 11) + between(-1, 1));
    const [near, far] = [Math.abs(x), Math.abs(z)].sort((a, b) => a - b);
    if (far < 12.2 || near < 2.2 || (near < 7.5 && far < 19.5)) return [];
    const kinds = far > 14 && between(0, 1) < 0.55 ? trees : beds;
    const [size, turn] = [between(0.8, 1.35), between(0, Math.PI)];
    return file
      .createNode()
      .setMesh(kinds[Math.floor(between(0, kinds.length))])
      .setTranslation([Math.round(8 * x) / 8, 0, Math.round(8 * z) / 8])
      .setRotation([0, Math.sin(turn), 0, Math.cos(turn)])
      .setScale([size, size, size]);
  }).flat();
}

export function landIn(file) {
  seededRandom(21);
  const road = () => paint({ '#dcb878': [patch(2, 5, [0, 0.02, -13.5]), patch(2, 50, [0, 0.02, 36])] });
  const portal = () => [
    painted(new CircleGeometry(1.6, 14).translate(0, 0.7, -14.3), ({ x, y }) =>
      mix('#ff8af0', '#4a14a8', Math.hypot(x, y - 0.7)),
    ),
  ];
  const land = [
    ...squares(),
    ...bothRoads(() => [...road(), ...fence(-11.2), ...fence(11.2), ...cave(), ...village()]),
  ];
  const root = file.createNode('Land').setMesh(meshIn(file, { land, glow: bothRoads(portal) }));
  for (const node of woodsIn(file)) root.addChild(node);
  return root;
}
