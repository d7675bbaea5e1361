// The hero's shape: an engineer in a pressure suit.
import { CylinderGeometry, LatheGeometry, MathUtils, SphereGeometry, TorusGeometry, Vector2 } from 'three';
import { RoundedBoxGeometry } from 'three/addons/geometries/RoundedBoxGeometry.js';
import { ARM, LEG, SIDES } from './bones.mjs';

export const MATERIALS = {
  suit: { color: '#ff9d26', roughness: 0.7 },
  shell: { color: '#f4f1ea', roughness: 0.4 },
  trim: { color: '#2c3450', roughness: 0.6 },
  visor: { color: '#101728', roughness: 0.15 },
  glow: { color: '#7df3ff', roughness: 0.4, glows: true },
};

const box = (width, height, depth, radius) => new RoundedBoxGeometry(width, height, depth, 2, radius);
const ball = (radius) => new SphereGeometry(radius, 14, 10);
const ring = (radius, thickness) => new TorusGeometry(radius, thickness, 8, 20).rotateX(Math.PI / 2);
const drum = (radius, height) => new CylinderGeometry(radius, radius, height, 16);

/** From pairs of a height and a radius, bottom first, with rings enough to bend. */
function tube(...profile) {
  const points = profile.slice(1).flatMap(([y, radius], i) => {
    const from = new Vector2(profile[i][1], profile[i][0]);
    const count = Math.ceil((y - from.y) / 0.04);
    return Array.from({ length: count }, (_, ring) => from.clone().lerp(new Vector2(radius, y), (ring + 1) / count));
  });
  return new LatheGeometry([new Vector2(profile[0][1], profile[0][0]), ...points], 16);
}

/** Weights that pass from one bone to the next around the height of their joint. */
const bending = (lower, upper, joint, ease) => (y) => [
  lower,
  upper,
  MathUtils.smoothstep(y, joint - ease, joint + ease),
];

function limbsOf([side, x]) {
  const [arm, leg] = [x * ARM.out, x * LEG.apart];
  const [upperArm, forearm, hand, thigh, shin, foot] = ['UpperArm', 'Forearm', 'Hand', 'Thigh', 'Shin', 'Foot'].map(
    (name) => `${name}.${side}`,
  );
  const length = LEG.toe - LEG.heel;
  const middle = (LEG.toe + LEG.heel) / 2;
  return [
    [
      'shell',
      upperArm,
      ball(0.105)
        .scale(1, 0.9, 1)
        .translate(arm - x * 0.01, ARM.shoulder, 0),
    ],
    [
      'suit',
      bending(forearm, upperArm, ARM.elbow, 0.07),
      tube([0.84, 0.062], [1.04, 0.068], [1.28, 0.078]).translate(arm, 0, 0),
    ],
    ['shell', forearm, tube([0.82, 0.05], [0.83, 0.074], [0.94, 0.08], [0.95, 0.06]).translate(arm, 0, 0)],
    ['trim', hand, box(0.095, 0.15, 0.125, 0.045).translate(arm, 0.755, 0)],
    [
      'trim',
      hand,
      ball(0.032)
        .scale(1, 1.4, 1)
        .translate(arm - x * 0.025, 0.765, 0.068),
    ],
    [
      'suit',
      bending(shin, thigh, LEG.knee, 0.08),
      tube([0.2, 0.074], [0.47, 0.088], [0.8, 0.112], [0.9, 0.09], [0.94, 0]).translate(leg, 0, 0),
    ],
    [
      'shell',
      shin,
      ball(0.074)
        .scale(1, 1.15, 0.65)
        .translate(leg, LEG.knee - 0.02, 0.06),
    ],
    ['shell', shin, tube([0.1, 0.07], [0.14, 0.082], [0.28, 0.096], [0.29, 0.07]).translate(leg, 0, 0)],
    ['shell', foot, box(0.165, 0.125, length - 0.01, 0.055).translate(leg, 0.075, middle)],
    ['trim', foot, box(0.175, 0.045, length, 0.015).translate(leg, 0.0225, middle)],
    [
      'trim',
      'Head',
      drum(0.075, 0.06)
        .rotateZ(Math.PI / 2)
        .translate(x * 0.235, 1.58, 0),
    ],
    [
      'suit',
      'Head',
      drum(0.045, 0.08)
        .rotateZ(Math.PI / 2)
        .translate(x * 0.235, 1.58, 0),
    ],
    [
      'glow',
      'Head',
      ball(0.028)
        .scale(1, 1.7, 0.4)
        .rotateY(x * 0.3)
        .translate(x * 0.07, 1.585, 0.236),
    ],
    ['trim', 'Chest', drum(0.05, 0.08).translate(x * 0.09, 0.97, -0.24)],
    ['glow', 'Chest', box(0.035, 0.2, 0.02, 0.009).translate(x * 0.07, 1.2, -0.315)],
  ];
}

/** Each is a material, a bone or a function from a height to two bones and the second's weight, and a geometry. */
export const PARTS = [
  [
    'suit',
    bending('Hips', 'Chest', 1.04, 0.1),
    tube([0.76, 0], [0.78, 0.13], [0.86, 0.225], [1, 0.205], [1.2, 0.245], [1.32, 0.22], [1.38, 0.13], [1.39, 0]).scale(
      1,
      1,
      0.74,
    ),
  ],
  ['trim', 'Hips', ring(0.205, 0.032).scale(1, 1.3, 0.77).translate(0, 0.95, 0)],
  ['shell', 'Hips', box(0.1, 0.08, 0.04, 0.015).translate(0, 0.95, 0.175)],
  ['shell', 'Chest', box(0.27, 0.19, 0.1, 0.04).translate(0, 1.2, 0.15)],
  ['glow', 'Chest', box(0.12, 0.035, 0.02, 0.009).translate(0, 1.22, 0.2)],
  ['shell', 'Chest', box(0.36, 0.39, 0.18, 0.06).translate(0, 1.185, -0.225)],
  ['trim', 'Chest', ring(0.135, 0.04).translate(0, 1.385, 0)],
  ['trim', 'Antenna', drum(0.008, 0.3).translate(0.13, 1.52, -0.25)],
  ['glow', 'Antenna', ball(0.026).translate(0.13, 1.68, -0.25)],
  ['shell', 'Head', new SphereGeometry(0.22, 24, 16).scale(1.08, 1, 1.02).translate(0, 1.58, 0)],
  ['visor', 'Head', new SphereGeometry(0.18, 24, 16).scale(1.1, 0.82, 0.95).translate(0, 1.575, 0.075)],
  [
    'suit',
    'Head',
    new TorusGeometry(0.205, 0.024, 8, 16, 2.5)
      .scale(1, 1, 2)
      .rotateZ(0.9)
      .rotateY(-Math.PI / 2)
      .translate(0, 1.575, 0),
  ],
  ...Object.entries(SIDES).flatMap(limbsOf),
];
