// Each model is lists of painted geometries by material. The page draws `glow` unlit. Noses are along +Z.
import { ConeGeometry, CylinderGeometry, ExtrudeGeometry, Quaternion, Shape, Vector2, Vector3 } from 'three';
import { seededRandom } from 'three/src/math/MathUtils.js';
import { blob, mix, paint, painted } from '../cloud-hop/painting.mjs';
import { QUARTER, block, bothSides, box, faceted, times, turned } from '../modelling.mjs';
import { between } from '../synth.mjs';

seededRandom(21);

const [IRON, STEEL, IVORY, ORANGE, CYAN] = ['#2c3140', '#69738a', '#e9e4d8', '#ff8a1f', '#5ff2ff'];
const tube = (radius, length, at) => new CylinderGeometry(radius, radius, length, 12).rotateX(QUARTER).translate(...at);

/** A cone with its ends cut off, from one point to another. */
function limb([thick, thin], from, to) {
  const [start, along] = [new Vector3(...from), new Vector3(...to).sub(new Vector3(...from))];
  return new CylinderGeometry(thin, thick, along.length(), 6)
    .translate(0, along.length() / 2, 0)
    .applyQuaternion(new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), along.normalize()))
    .translate(...start);
}

/** A bevelled plate, from its outline as seen from the side: z, y, z, y… */
function plate(width, ...outline) {
  const shape = new Shape(times(outline.length / 2, (i) => new Vector2(outline[2 * i], outline[2 * i + 1])));
  const bevel = { bevelSize: 0.008, bevelThickness: 0.008, bevelSegments: 1 };
  return new ExtrudeGeometry(shape, { depth: width, ...bevel }).translate(0, 0, -width / 2).rotateY(-QUARTER);
}

const rifle = () => ({
  hull: paint({
    [IVORY]: [plate(0.06, -0.2, -0.03, 0.24, -0.03, 0.3, 0.01, 0.26, 0.04, -0.04, 0.055, -0.16, 0.045)],
    [ORANGE]: [plate(0.066, 0.1, -0.02, 0.16, -0.02, 0.19, 0.046, 0.13, 0.049), tube(0.043, 0.04, [0, -0.075, 0.31])],
    [IRON]: [
      plate(0.04, -0.36, -0.08, -0.2, -0.03, -0.2, 0.03, -0.36, 0.02),
      plate(0.032, -0.17, -0.18, -0.11, -0.18, -0.07, -0.03, -0.14, -0.03),
      plate(0.036, -0.02, -0.16, 0.04, -0.15, 0.04, -0.03, -0.03, -0.03),
      block([0.03, 0.012, 0.26], [0, 0.064, 0.02]),
      ...bothSides((side) => block([0.008, 0.03, 0.016], [side * 0.016, 0.082, -0.09])),
      tube(0.024, 0.07, [0, 0.012, 0.46]),
      ...times(4, (i) => block([0.08, 0.008, 0.022], [0, 0.026, -0.12 + 0.04 * i])),
    ],
    [STEEL]: [tube(0.015, 0.2, [0, 0.012, 0.36]), tube(0.037, 0.24, [0, -0.075, 0.19])],
  }),
  glow: paint({
    [CYAN]: [block([0.079, 0.009, 0.22], [0, -0.004, -0.04]), block([0.006, 0.03, 0.008], [0, 0.08, 0.14])],
  }),
});

const crawler = () => ({
  hull: paint({
    '#e5322d': [blob([0.46, 0.32, 0.52], [0, 0.1, -0.08], 10)],
    [IRON]: [blob([0.3, 0.24, 0.26], [0, 0.04, 0.38], 8)],
    [IVORY]: [
      ...bothSides((side) => limb([0.07, 0.01], [side * 0.16, -0.08, 0.52], [side * 0.06, -0.22, 0.82])),
      ...times(3, (i) => limb([0.07, 0.01], [0, 0.34, 0.1 - 0.2 * i], [0, 0.6 - 0.04 * i, -0.22 * i])),
    ],
  }),
  glow: paint({ '#ffe14d': bothSides((side) => blob([0.08, 0.06, 0.05], [side * 0.13, 0.12, 0.59], 6)) }),
});

/** Three of a crawler's six legs, which step together. The other three are their mirror image. */
const tripod = () => ({
  hull: paint({
    [IRON]: [1, -1, 1].flatMap((side, i) => {
      const [hip, knee, foot] = [
        [0.3, 0, 0.22],
        [0.68, 0.28, 0.45],
        [0.85, -0.5, 0.65],
      ].map(([x, y, z]) => [side * x, y, z * (i - 1)]);
      return [limb([0.06, 0.05], hip, knee), limb([0.07, 0.015], knee, foot)];
    }),
  }),
});

const gunner = () => ({
  hull: paint({
    '#7a4dff': [box([0.78, 0.66, 0.56], [0, 0.28, 0]), box([0.46, 0.34, 0.44], [0, 0.78, 0.04])],
    [IRON]: [block([0.5, 0.2, 0.34], [0, -0.1, 0]), limb([0.02, 0.01], [0.15, 0.9, -0.1], [0.2, 1.3, -0.15])],
    [STEEL]: bothSides((side) => tube(0.13, 0.8, [side * 0.52, 0.32, 0.2])),
  }),
  glow: paint({
    '#8dff6a': [
      block([0.36, 0.1, 0.05], [0, 0.8, 0.26]),
      ...bothSides((side) => tube(0.09, 0.04, [side * 0.52, 0.32, 0.61])),
    ],
  }),
});

const brute = () => ({
  hull: paint({
    '#ffb81f': [
      box([1.3, 1.05, 0.95], [0, 0.45, 0]),
      ...bothSides((side) => blob([0.36, 0.32, 0.4], [side * 0.8, 0.8, 0], 8)),
    ],
    [IRON]: [
      box([0.55, 0.42, 0.5], [0, 0.98, 0.36]),
      block([0.8, 0.3, 0.6], [0, -0.2, 0]),
      ...bothSides((side) => limb([0.17, 0.14], [side * 0.85, 0.6, 0], [side * 0.9, -0.05, 0.35])),
    ],
    [STEEL]: bothSides((side) => box([0.5, 0.5, 0.55], [side * 0.9, -0.2, 0.5])),
    [IVORY]: bothSides((side) => limb([0.09, 0.01], [side * 0.22, 1.1, 0.4], [side * 0.45, 1.45, 0.6])),
  }),
  glow: paint({ '#ff3b2f': [block([0.4, 0.1, 0.05], [0, 1, 0.61]), tube(0.2, 0.05, [0, 0.35, 0.48])] }),
});

/** It hangs from its hip, and is 0.8 m long. */
const leg = () => ({
  hull: paint({
    [STEEL]: [limb([0.11, 0.08], [0, 0, 0], [0, -0.38, 0.1]), limb([0.08, 0.07], [0, -0.38, 0.1], [0, -0.74, -0.04])],
    [IRON]: [blob([0.11, 0.11, 0.11], [0, -0.38, 0.1], 6), block([0.22, 0.1, 0.4], [0, -0.75, 0.04])],
  }),
});

const rocketAt = (x) => ({
  [IVORY]: [tube(0.08, 0.4, [x, 0, 0])],
  [ORANGE]: [
    new ConeGeometry(0.08, 0.18, 12).rotateX(QUARTER).translate(x, 0, 0.29),
    block([0.28, 0.015, 0.12], [x, 0, -0.16]),
    block([0.015, 0.28, 0.12], [x, 0, -0.16]),
  ],
});

const supplies = () => ({
  hull: [
    ...paint({ [IVORY]: [box([0.7, 0.5, 0.36], [0, 0, 0])] }),
    ...paint(rocketAt(0)).map((part) => part.rotateY(QUARTER).translate(0, 0.38, 0)),
  ],
  glow: paint({ '#22e06a': [block([0.34, 0.11, 0.38], [0, 0, 0]), block([0.11, 0.34, 0.38], [0, 0, 0])] }),
});

const tower = () => ({
  hull: [
    painted(turned(2.6, 0, 2.4, 7.6, 2.9, 8.2, 2.9, 9.2, 0, 9.2), ({ y }) => mix('#b97f52', '#e8bd88', y / 9)),
    ...paint({
      '#1f8f96': [turned(3.2, 9.2, 1.2, 11.2, 0, 13.6)],
      [IRON]: [limb([0.05, 0.05], [0, 13, 0], [0, 15, 0])],
    }),
  ],
  glow: paint({ '#ffd27a': times(6, (_, angle) => block([0.35, 0.9, 0.1], [0, 6.6, 2.42]).rotateY(angle)) }),
});

/** A ring of flat-topped hills, far outside the walls. */
const mesas = () => ({
  hull: times(16, (_, angle) => {
    const [radius, height] = [between(9, 18), between(24, 44)];
    const hill = new CylinderGeometry(radius, 1.7 * radius, height, 7, 5).rotateY(between(0, 3));
    hill.translate(0, height / 2 - 2, between(85, 125)).rotateY(angle + between(-0.1, 0.1));
    const strata = ({ y }) => mix('#a8503a', '#e09a62', 0.5 + 0.5 * Math.sin(y * 0.7));
    return painted(faceted(hill.toNonIndexed()), strata, { flat: true });
  }),
});

export const MODELS = { rifle, crawler, tripod, gunner, brute, leg, supplies, tower, mesas };
