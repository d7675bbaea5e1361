import { cos, RADIANS_PER_DEGREE, sin } from '../../math/trig.js';

/** One sine wave of a swell. Its height at (x, z) is amplitude × sin(kx × x + kz × z − rate × time), in radians. */
export interface Wave {
  readonly amplitude: number;
  readonly kx: number;
  readonly kz: number;
  readonly rate: number;
}

/** Each wave's share of the height and of the length, and its heading in degrees. */
const WAVES = [
  { height: 0.62, length: 1, heading: 20 },
  { height: 0.38, length: 0.57, heading: -35 },
];
/** The longer wave's length in metres: this much, and this much more for each metre of height. */
const LENGTH = { least: 8, perMetre: 14 };
const GRAVITY = 9.81;

/** The waves of a swell that is `height` metres from trough to crest. The simulation and the picture both use them. */
export function wavesOf(height: number): Wave[] {
  return WAVES.map((wave) => {
    const k = (2 * Math.PI) / (wave.length * (LENGTH.least + LENGTH.perMetre * height));
    return {
      amplitude: (wave.height * height) / 2,
      kx: k * cos(wave.heading),
      kz: k * sin(wave.heading),
      rate: Math.sqrt(GRAVITY * k),
    };
  });
}

/** The surface at a place in the water's own space: its height, its slopes, and how fast it rises. */
export function swellAt(
  waves: readonly Wave[],
  x: number,
  z: number,
  time: number,
): { height: number; slopeX: number; slopeZ: number; rise: number } {
  const sum = { height: 0, slopeX: 0, slopeZ: 0, rise: 0 };
  for (const { amplitude, kx, kz, rate } of waves) {
    if (!amplitude) continue;
    const degrees = (kx * x + kz * z - rate * time) / RADIANS_PER_DEGREE;
    const change = amplitude * cos(degrees);
    sum.height += amplitude * sin(degrees);
    sum.slopeX += change * kx;
    sum.slopeZ += change * kz;
    sum.rise -= change * rate;
  }
  return sum;
}
