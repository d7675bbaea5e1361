// The hero: a fox in flying goggles, 1.3 m tall, of rigid parts. It stands on y = 0 and faces +Z.
import { CapsuleGeometry, ConeGeometry, Euler, MathUtils, Quaternion, TorusGeometry } from 'three';
import { QUARTER, accessorIn, bothSides, box, turned } from '../modelling.mjs';
import { blob, meshIn, mix, painted } from './painting.mjs';

const { degToRad, smoothstep } = MathUtils;
const [FUR, CREAM, DARK, SCARF, BRASS] = ['#ff7a1f', '#fff4e0', '#3d2430', '#12b5c9', '#ffc93c'];
const SIDES = { L: 1, R: -1 };

const ring = (radius, thickness) => new TorusGeometry(radius, thickness, 6, 16);
const limb = (radius, length, at) => new CapsuleGeometry(radius, length, 3, 8).translate(...at);

const head = [
  painted(blob([0.35, 0.28, 0.3], [0, 0.99, 0], 20), ({ y, z }) => mix(FUR, CREAM, (0.97 - y + 0.25 * z) / 0.07 - 0.3)),
  painted(blob([0.12, 0.085, 0.14], [0, 0.92, 0.27], 10), CREAM),
  painted(blob([0.045, 0.034, 0.034], [0, 0.955, 0.4], 8), DARK),
  painted(
    ring(0.283, 0.026)
      .rotateX(QUARTER - 0.34)
      .scale(1.12, 1, 1)
      .translate(0, 1.1, -0.01),
    '#6b3b2a',
  ),
  ...bothSides((x) => [
    painted(blob([0.04, 0.06, 0.025], [x * 0.135, 1.03, 0.265], 8), DARK),
    painted(blob([0.014, 0.018, 0.01], [x * 0.135 + 0.012, 1.055, 0.288], 6), 'white'),
    painted(new ConeGeometry(0.09, 0.17, 6).rotateZ(-x * 1.9).translate(x * 0.36, 0.9, 0.03), CREAM),
    painted(
      ring(0.07, 0.024)
        .rotateX(-0.75)
        .translate(x * 0.095, 1.2, 0.2),
      BRASS,
    ),
    painted(
      blob([0.07, 0.07, 0.025], [0, 0, 0], 8)
        .rotateX(-0.75)
        .translate(x * 0.095, 1.2, 0.2),
      '#b5f0ff',
    ),
  ]),
];

const ear = (x) =>
  [
    painted(turned(0.12, 0, 0.125, 0.08, 0.09, 0.19, 0.06, 0.25, 0, 0.33).scale(1, 1, 0.55), ({ y }) =>
      mix(FUR, DARK, (y - 0.17) / 0.06),
    ),
    painted(blob([0.06, 0.11, 0.03], [0, 0.11, 0.048], 8), CREAM),
  ].map((part) => part.rotateZ(-x * 0.32).translate(x * 0.19, 1.16, -0.03));

const tail = painted(
  turned(0, 0, 0.06, 0.03, 0.13, 0.16, 0.175, 0.3, 0.17, 0.4, 0.15, 0.46, 0.09, 0.57, 0, 0.68),
  ({ y }) => mix(FUR, CREAM, (y - 0.4) / 0.06),
);

/** Each is a name, its parent, its pivot and its shapes, all in the model's space. Parents come first. */
const PARTS = [
  [
    'Body',
    null,
    [0, 0.6, 0],
    [
      painted(blob([0.235, 0.27, 0.205], [0, 0.51, 0]), FUR),
      painted(blob([0.16, 0.19, 0.12], [0, 0.49, 0.105], 10), CREAM),
      painted(ring(0.17, 0.062).rotateX(QUARTER).translate(0, 0.73, 0), SCARF),
    ],
  ],
  ['Head', 'Body', [0, 0.76, 0], head],
  ['Tail', 'Body', [0, 0.37, -0.15], [tail.rotateX(-QUARTER).translate(0, 0.37, -0.15)]],
  [
    'Scarf',
    'Body',
    [0.1, 0.73, -0.17],
    [painted(box([0.3, 0.16, 1], [0, 0, 0]).scale(0.45, 0.2, 0.42).translate(0.1, 0.73, -0.36), SCARF)],
  ],
  ...Object.entries(SIDES).flatMap(([side, x]) => [
    [`Ear.${side}`, 'Head', [x * 0.19, 1.16, -0.03], ear(x)],
    [
      `Arm.${side}`,
      'Body',
      [x * 0.21, 0.65, 0],
      [
        painted(limb(0.058, 0.14, [x * 0.21, 0.55, 0]), FUR),
        painted(blob([0.075, 0.075, 0.075], [x * 0.21, 0.43, 0], 8), DARK),
      ],
    ],
    [
      `Leg.${side}`,
      'Body',
      [x * 0.115, 0.33, 0],
      [
        painted(limb(0.072, 0.14, [x * 0.115, 0.22, 0]), FUR),
        painted(blob([0.088, 0.075, 0.125], [x * 0.115, 0.07, 0.035], 10), DARK),
      ],
    ],
  ]),
];

const wave = (phase) => Math.sin(2 * Math.PI * phase);

/**
 * A pose. Angles are degrees, and a positive pitch leans forward. `arm` gives a swing forward and a lift sideways, and
 * `leg` a swing forward, for 1 on the left and −1 on the right.
 */
function posed({
  up = 0,
  squash = 0,
  lean = 0,
  twist = 0,
  nod = 0,
  look = 0,
  ears = 0,
  tail,
  scarf,
  arm,
  leg = () => 0,
}) {
  const turns = { Body: [lean, twist, 0], Head: [nod, look, 0], Tail: [...tail, 0], Scarf: [...scarf, 0] };
  for (const [side, x] of Object.entries(SIDES)) {
    const [swing, lift] = arm(x);
    Object.assign(turns, {
      [`Ear.${side}`]: [ears, 0, 0],
      [`Arm.${side}`]: [-swing, 0, x * lift],
      [`Leg.${side}`]: [-leg(x), 0, 0],
    });
  }
  return { up, squash, turns };
}

/** Each has its length in seconds, its number of keys, and its pose at a phase from 0 to 1. */
const CLIPS = {
  Idle: [
    2.4,
    16,
    (t) =>
      posed({
        squash: 0.02 * wave(2 * t),
        up: -0.012 * wave(2 * t),
        look: 9 * wave(t),
        ears: 5 * wave(2 * t + 0.2),
        tail: [32, 26 * wave(2 * t)],
        scarf: [-42 + 6 * wave(3 * t), -25],
        arm: () => [0, 22 + 3 * wave(2 * t)],
      }),
  ],
  Run: [
    0.4,
    12,
    (t) =>
      posed({
        up: 0.05 - 0.05 * wave(2 * t + 0.25),
        lean: 13,
        twist: 9 * wave(t),
        nod: -9,
        look: -7 * wave(t),
        ears: -20 + 9 * wave(2 * t),
        tail: [14 + 10 * wave(2 * t), 18 * wave(t - 0.2)],
        scarf: [8 + 13 * wave(2 * t + 0.3), -20],
        arm: (x) => [-62 * x * wave(t), 28],
        leg: (x) => 12 + 58 * x * wave(t),
      }),
  ],
  Jump: [
    0.35,
    7,
    (t) =>
      posed({
        squash: -0.2 * (1 - t) ** 2,
        lean: 4,
        nod: -10,
        ears: -34 + 20 * t,
        tail: [-25 + 30 * t, 0],
        scarf: [-45 + 35 * t, -15],
        arm: (x) => [x > 0 ? -25 : 25, x > 0 ? 45 : 140],
        leg: (x) => (x > 0 ? 50 : -28),
      }),
  ],
  Fall: [
    0.4,
    8,
    (t) =>
      posed({
        lean: 5,
        nod: 8,
        ears: 8 + 7 * wave(2 * t),
        tail: [58, 12 * wave(t)],
        scarf: [52 + 12 * wave(2 * t), -15],
        arm: (x) => [14 * x * wave(t), 108 + 12 * wave(2 * t)],
        leg: (x) => 8 + 20 * x * wave(t),
      }),
  ],
  'Double Jump': [
    0.45,
    14,
    (t) => {
      const tuck = Math.sin(Math.PI * t);
      return posed({
        lean: 360 * (0.35 * t + 0.65 * smoothstep(t, 0, 1)),
        squash: 0.12 * tuck,
        nod: 26 * tuck,
        ears: -30 * tuck,
        tail: [40 - 60 * tuck, 0],
        scarf: [20, -15],
        arm: () => [65 * tuck, 95 - 75 * tuck],
        leg: () => 75 * tuck,
      });
    },
  ],
  Dash: [
    0.2,
    4,
    (t) =>
      posed({
        lean: 66,
        squash: -0.16,
        nod: -52,
        ears: -48,
        tail: [-58, 0],
        scarf: [-50 + 10 * wave(2 * t), -10],
        arm: () => [-25, 48],
        leg: () => -14,
      }),
  ],
  Hurt: [
    0.35,
    5,
    (t) =>
      posed({
        up: 0.22 * Math.sin(Math.PI * t),
        lean: -32,
        nod: -14,
        ears: 34,
        tail: [75, 0],
        scarf: [60, 0],
        arm: () => [70, 60],
        leg: (x) => 42 + 12 * x,
      }),
  ],
  Cheer: [
    0.6,
    12,
    (t) =>
      posed({
        up: 0.22 * Math.sin(Math.PI * t),
        squash: 0.1 * wave(t + 0.25),
        nod: -12,
        ears: 14 * wave(t),
        tail: [40, 35 * wave(t)],
        scarf: [-20 - 25 * wave(t), -25],
        arm: (x) => [15, 128 + 22 * x * wave(t)],
        leg: (x) => 16 * x * Math.sin(Math.PI * t),
      }),
  ],
};

export function buildFox(file) {
  const [nodes, pivots] = [{}, {}];
  for (const [name, parent, pivot, shapes] of PARTS) {
    pivots[name] = pivot;
    const mesh = meshIn(file, { fox: shapes.map((shape) => shape.translate(...pivot.map((part) => -part))) });
    nodes[name] = file
      .createNode(name)
      .setMesh(mesh)
      .setTranslation(pivot.map((part, i) => part - (pivots[parent]?.[i] ?? 0)));
    nodes[parent]?.addChild(nodes[name]);
  }
  for (const [name, [seconds, count, poseAt]] of Object.entries(CLIPS)) {
    const phases = Array.from({ length: count + 1 }, (_, i) => i / count);
    const times = accessorIn(
      file,
      'SCALAR',
      Float32Array.from(phases, (phase) => phase * seconds),
    );
    const clip = file.createAnimation(name);
    const addTrack = (part, path, valueOf) => {
      const values = Float32Array.from(phases.map(poseAt).flatMap(valueOf));
      const sampler = file
        .createAnimationSampler()
        .setInput(times)
        .setOutput(accessorIn(file, path === 'rotation' ? 'VEC4' : 'VEC3', values));
      clip
        .addSampler(sampler)
        .addChannel(file.createAnimationChannel().setTargetNode(nodes[part]).setTargetPath(path).setSampler(sampler));
    };
    addTrack('Body', 'translation', ({ up }) => [0, pivots.Body[1] + up, 0]);
    addTrack('Body', 'scale', ({ squash }) => [1 + squash / 2, 1 - squash, 1 + squash / 2]);
    for (const [part] of PARTS)
      addTrack(part, 'rotation', ({ turns }) =>
        new Quaternion().setFromEuler(new Euler(...turns[part].map(degToRad), 'YXZ')).toArray(),
      );
  }
  return nodes.Body;
}
