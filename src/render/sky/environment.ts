import { CubeTexture, DataTexture, DataUtils, HalfFloatType, LinearSRGBColorSpace } from 'three';
import { addScaled, clamp, lerp, scaled, vec3, type Vector } from '../../math/vector.js';

/** Linear light from each direction. With the warm sun it adds up to white, so that colours are not tinted. */
const ZENITH = vec3(0.71, 0.85, 1.13);
const HORIZON = vec3(1.38, 1.36, 1.36);
/** The light reflected by warm ground of albedo 0.43 under this sky and sun. Upright metal reflects little else. */
const NADIR = vec3(0.9, 0.83, 0.72);
/** Texels along a face of the sharpest level. */
const SIZE = 32;
/** The mip level for a roughness of 1. */
const ROUGHEST = 3;
/** Samples of a rough lobe: rings, and points per ring. They cover only one side, since the sky is symmetric. */
const LOBE = { rings: 16, points: 6 };
/** The number of heights that are computed on each side of the horizon. */
const HEIGHTS = 48;

function lightAt(height: number): Vector {
  return height > 0 ? lerp(HORIZON, ZENITH, Math.sqrt(height)) : lerp(HORIZON, NADIR, clamp(-height * 5, 0, 1));
}

/** The sky's reflection at a roughness: its light weighted by the GGX lobe around a direction at this height. */
function blurredAt(height: number, roughness: number): Vector {
  if (!roughness) return lightAt(height);
  const spread = roughness ** 4;
  const level = Math.sqrt(1 - height * height);
  const sum = vec3();
  let weight = 0;
  for (let ring = 0.5; ring < LOBE.rings; ring++) {
    const share = ring / LOBE.rings;
    const along = (1 - share - spread * share) / (1 - share + spread * share);
    if (along <= 0) break;
    const across = Math.sqrt(1 - along * along);
    for (let point = 0.5; point < LOBE.points; point++, weight += along)
      addScaled(sum, lightAt(height * along + level * across * Math.cos((Math.PI * point) / LOBE.points)), along, sum);
  }
  return scaled(sum, 1 / weight);
}

function facesOf(lod: number): DataTexture[] {
  const size = SIZE >> lod;
  // three reads a roughness r from level ROUGHEST × r × (2 − r).
  const roughness = 1 - Math.sqrt(Math.max(0, 1 - lod / ROUGHEST));
  const texels: number[][] = [];
  const texelAt = (step: number): number[] => {
    const { x, y, z } = blurredAt(step / HEIGHTS - 1, roughness);
    return [x, y, z, 1].map((channel) => DataUtils.toHalfFloat(channel));
  };
  const face = (up: (v: number) => number): DataTexture => {
    const data = new Uint16Array(size * size * 4);
    for (let i = 0; i < size * size; i++) {
      const u = (((i % size) + 0.5) / size) * 2 - 1;
      const v = ((Math.floor(i / size) + 0.5) / size) * 2 - 1;
      const step = Math.round((up(v) / Math.sqrt(1 + u * u + v * v) + 1) * HEIGHTS);
      data.set((texels[step] ??= texelAt(step)), i * 4);
    }
    return new DataTexture(data, size, size);
  };
  const side = face((v) => -v);
  return [side, side, face(() => 1), face(() => -1), side, side];
}

/**
 * The default environment map, which fills shadows and which metal reflects. Prefiltering it on the CPU takes a few
 * milliseconds. three's PMREM would compile three shaders and fill a large cube before the first frame.
 */
export function createEnvironment(): CubeTexture {
  const cube = new CubeTexture(facesOf(0));
  // three's upload expects this list to omit level 0, but its level count assumes that the list includes it.
  cube.mipmaps = Array.from({ length: ROUGHEST + 1 }, (_, i) => new CubeTexture(facesOf(i + 1)));
  const filtered = { isPMREMTexture: true, generateMipmaps: false, needsUpdate: true };
  return Object.assign(cube, { type: HalfFloatType, colorSpace: LinearSRGBColorSpace }, filtered);
}
