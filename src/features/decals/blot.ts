import { DataTexture, LinearFilter, LinearMipmapLinearFilter, SRGBColorSpace } from 'three';
import { Random } from '../../math/random.js';
import { clamp } from '../../math/vector.js';

const SIDE = 128;
const HARMONICS = 40;

/** The image of a decal with no `src`: a white blot with a ragged rim and faint rays, for soot, paint or a hole. */
export function createBlot(): DataTexture {
  const random = new Random(7);
  const phases = Array.from({ length: HARMONICS }, () => random.between(0, 2 * Math.PI));
  const wobble = (angle: number, from: number, to: number): number =>
    phases.slice(from, to).reduce((sum, phase, i) => sum + Math.sin((from + i) * angle + phase), 0) /
    Math.sqrt(to - from);
  const turns = Array.from({ length: 361 }, (_, degrees) => (degrees * Math.PI) / 180).map((angle) => ({
    core: 0.42 + 0.035 * wobble(angle, 3, 14),
    rays: Math.min(0.98, 0.8 + 0.07 * wobble(angle, 7, HARMONICS)),
  }));
  const data = new Uint8Array(4 * SIDE * SIDE).fill(255);
  for (let i = 0; i < SIDE * SIDE; i++) {
    const [x, y] = [i % SIDE, Math.floor(i / SIDE)].map((texel) => (2 * (texel + 0.5)) / SIDE - 1);
    const { core, rays } = turns[Math.round((Math.atan2(y, x) * 180) / Math.PI) + 180];
    const radius = Math.hypot(x, y);
    const solid = clamp((core - radius) / 0.12 + 0.5, 0, 1);
    const spray = clamp((rays - radius) / 0.5, 0, 1) * random.between(0.8, 1);
    data[4 * i + 3] = 245 * (1 - (1 - solid) * (1 - spray));
  }
  return Object.assign(new DataTexture(data, SIDE, SIDE), {
    colorSpace: SRGBColorSpace,
    generateMipmaps: true,
    minFilter: LinearMipmapLinearFilter,
    magFilter: LinearFilter,
    anisotropy: 8,
    needsUpdate: true,
  });
}
