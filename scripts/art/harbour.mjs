// Writes the machines and the sounds of Wrecking Yard and The Terminal.
import { CylinderGeometry, ExtrudeGeometry, Quaternion, Shape, TorusGeometry, Vector3 } from 'three';
import { seededRandom } from 'three/src/math/MathUtils.js';
import { QUARTER, axle, ball, block, bothSides, box, nodeIn, turned } from './modelling.mjs';
import { chime, knock, render, rumble, slide, steady, struck, tone } from './synth.mjs';
import { writeModel, writeSound } from './writing.mjs';

const range = (count) => Array.from({ length: count }, (_, i) => i);
const hoop = (radius, thickness) => new TorusGeometry(radius, thickness, 6, 16);

function strut(from, to, radius) {
  const along = new Vector3(...to).sub(new Vector3(...from));
  return new CylinderGeometry(radius, radius, along.length(), 4, 1, true)
    .translate(0, along.length() / 2, 0)
    .applyQuaternion(new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), along.normalize()))
    .translate(...from);
}

/** A square girder of braced bays, up Y from the origin. */
function lattice(length, width, bays) {
  const corner = (i, bay) => [
    ([1, 1, -1, -1][i % 4] * width) / 2,
    (length * bay) / bays,
    ([1, -1, -1, 1][i % 4] * width) / 2,
  ];
  return range(4).flatMap((i) => [
    strut(corner(i, 0), corner(i, bays), 0.08),
    ...range(bays).map((bay) => strut(corner(i + (bay % 2), bay), corner(i + 1 - (bay % 2), bay + 1), 0.05)),
  ]);
}

/** A slice of a hull whose bow is +Z. */
function hull(width, length, bottom, top) {
  const [x, z] = [width / 2, length / 2];
  const plan = new Shape()
    .moveTo(0, -z)
    .quadraticCurveTo(x, -z, x, -0.6 * z)
    .lineTo(x, 0.2 * z);
  plan.quadraticCurveTo(x, 0.75 * z, 0, z).quadraticCurveTo(-x, 0.75 * z, -x, 0.2 * z);
  plan.lineTo(-x, -0.6 * z).quadraticCurveTo(-x, -z, 0, -z);
  return new ExtrudeGeometry(plan, { depth: top - bottom, bevelEnabled: false, curveSegments: 5 })
    .rotateX(QUARTER)
    .translate(0, top, 0);
}

const MODELS = {
  // Its jib is 1.9 m in front of its mast, and the ball hangs from the middle of that.
  'wrecking-yard/crane': {
    '#f5b21b': [
      ...lattice(9.6, 0.8, 10),
      ...lattice(13, 0.6, 16).map((part) => part.rotateZ(QUARTER).translate(4.4, 9.3, 1.9)),
      ...lattice(2.8, 0.6, 4).map((part) => part.rotateX(QUARTER).translate(0, 9.3, -0.6)),
      ...bothSides((side) => strut([0.4 * side, 9.6, 0], [0, 11.4, 1], 0.08)),
      strut([0, 9.6, 1.9], [0, 11.4, 1], 0.08),
      box([1.2, 1.2, 1.2], [1.1, 8.1, 0.2]),
    ],
    '#2b3340': [
      ...[-7.3, -3.5, 4].map((x) => strut([0, 11.4, 1], [x, 9.6, 1.9], 0.03)),
      block([1.24, 0.5, 1], [1.1, 8.3, 0.33]),
      ...[0, -7.3].map((x) => block([0.7, 0.3, 0.7], [x, 8.9, 1.9])),
    ],
    '#8d939c': [block([1.1, 0.4, 1.1], [0, 0.2, 0]), ...[3.3, 3.9].map((x) => block([0.5, 1.3, 0.9], [x, 8.8, 1.9]))],
  },
  'wrecking-yard/tug': {
    '#c8372d': [hull(3.2, 8, -0.6, 0.7), turned(0.45, 1, 0.4, 3.4, 0, 3.4).translate(0, 0, -1.2)],
    '#232833': [
      hull(3.4, 8.25, 0.7, 0.9),
      turned(0.43, 3.1, 0.43, 3.55, 0, 3.55).translate(0, 0, -1.2),
      block([1.64, 0.45, 1.2], [0, 2.6, 0.8]),
      block([1.3, 0.45, 1.54], [0, 2.6, 0.8]),
      strut([0, 3, 0.8], [0, 4.6, 0.8], 0.05),
      ...bothSides((side) =>
        [-2, -0.6, 0.8].map((z) =>
          hoop(0.27, 0.12)
            .rotateY(QUARTER)
            .translate(1.72 * side, 0.4, z),
        ),
      ),
    ],
    '#b98a55': [hull(3, 7.7, 0.9, 0.93)],
    '#f4f1e8': [
      box([2.1, 1.1, 3.6], [0, 1.45, 0]),
      box([1.6, 1.1, 1.5], [0, 2.5, 0.8]),
      box([1.9, 0.16, 1.8], [0, 3.1, 0.8]),
    ],
  },
  'wrecking-yard/carriage': {
    '#b8352b': [box([1.5, 0.3, 1.9], [0, 0.4, 0]), ...bothSides((side) => box([0.16, 0.8, 1], [0.55 * side, 0.8, 0]))],
    '#232833': bothSides((side) => [-0.6, 0.6].map((z) => axle(0.42, 0.3, [0.9 * side, 0.42, z]))),
    '#e3b341': [axle(0.13, 1.4, [0, 0.95, 0]), ...[-0.6, 0.6].map((z) => axle(0.18, 2.16, [0, 0.42, z]))],
  },
  'terminal/guard': {
    '#d8343f': [
      turned(0, -0.45, 0.25, -0.4, 0.46, 0.1, 0.44, 0.35, 0, 0.45),
      ...bothSides((side) => [ball(0.22, [0.58 * side, 0.25, 0]), box([0.22, 0.24, 0.55], [0.64 * side, -0.2, 0.22])]),
    ],
    '#e9edf2': [box([0.66, 0.42, 0.56], [0, 0.72, 0]), box([0.4, 0.3, 0.2], [0, 0.1, 0.38])],
    '#1b2030': [
      box([0.56, 0.24, 0.2], [0, 0.72, 0.22]),
      turned(0, -0.62, 0.3, -0.62, 0.18, -0.38),
      strut([0.2, 0.9, -0.1], [0.28, 1.3, -0.15], 0.025),
      ...bothSides((side) => strut([0.6 * side, 0.2, 0], [0.64 * side, -0.2, 0.05], 0.09)),
    ],
  },
};

seededRandom(9);
const gull = (start, hertz) =>
  range(3).map((i) => struck(tone(slide(hertz * 1.35, hertz, 0.07)), 0.07, 0.07, start + 0.24 * i));
const surf = rumble((t) => 420 - 220 * Math.cos((Math.PI * t) / 3));
const BASS = [55, 55, 110, 55, 65.4, 55, 98, 55, 49, 49, 98, 49, 43.7, 43.7, 87.3, 82.4];

const SOUNDS = {
  'sounds/harbour': {
    seconds: 12,
    peak: 0.5,
    voices: [(t) => surf(t) * (0.2 - 0.16 * Math.cos((Math.PI * t) / 3)), ...gull(2, 1500), ...gull(8.3, 1750)],
  },
  'sounds/whistle': {
    seconds: 1.3,
    peak: 0.5,
    voices: [392, 523, 659, 784].flatMap((hertz, i) => chime(hertz, 0.12 + 0.06 * i, 0.11 * i)),
  },
  'terminal/pulse': {
    seconds: 9.6,
    peak: 0.5,
    voices: [
      ...range(32).flatMap((i) => chime(2 * BASS[4 * (i >> 3) + (i % 4)], 0.11, 0.3 * i)),
      ...[440, 523, 494, 392, 440, 330].map((hertz, i) => struck(tone(steady(hertz)), 0.13, 0.5, 0.6 + 1.35 * i)),
    ],
  },
  'terminal/power': {
    seconds: 2,
    peak: 0.6,
    voices: [...knock(120, 1, 0.06), ...[1, 2, 3].map((n) => struck(tone(slide(30 * n, 150 * n, 0.5)), 0.8 / n, 0.7))],
  },
  'terminal/zap': {
    seconds: 0.4,
    peak: 0.55,
    voices: [struck(tone(slide(1500, 90, 0.06)), 4, 0.08), struck(rumble(steady(7000)), 0.8, 0.08)],
  },
  'terminal/beep': { seconds: 0.25, peak: 0.35, voices: [...chime(880, 0.03), ...chime(1320, 0.05, 0.07)] },
};

for (const [name, colors] of Object.entries(MODELS)) await writeModel(name, (file) => nodeIn(file, colors));
for (const [name, recipe] of Object.entries(SOUNDS)) writeSound(name, render(recipe));
