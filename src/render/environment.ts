import {
  DataTexture,
  DataUtils,
  EquirectangularReflectionMapping,
  HalfFloatType,
  LinearFilter,
  PMREMGenerator,
  RGBAFormat,
  SRGBColorSpace,
  type Texture,
  type WebGLRenderTarget,
  type WebGLRenderer,
} from 'three';
import { clamp, lerp, vec3, type Vector } from '../math/vector.js';

/** Linear light from each direction. Nearly neutral, so that a colour looks like its name. */
const ZENITH = vec3(0.82, 0.92, 1.12);
const HORIZON = vec3(1.05, 1.02, 1);
const NADIR = vec3(0.42, 0.38, 0.34);
/** The smallest map that three can filter; a smooth sky needs no more. */
const MAP = { width: 64, height: 32 };

/** The backdrop, in sRGB from the bottom of the stage to its top. */
const SKY = [vec3(236, 242, 247), vec3(205, 224, 243), vec3(137, 183, 232)];

function lightAt(height: number): Vector {
  return height > 0 ? lerp(HORIZON, ZENITH, Math.sqrt(height)) : lerp(HORIZON, NADIR, clamp(-height * 5, 0, 1));
}

/** The soft light that fills shadows and that metal reflects. */
export function createEnvironment(renderer: WebGLRenderer): WebGLRenderTarget {
  const data = new Uint16Array(MAP.width * MAP.height * 4);
  for (let row = 0; row < MAP.height; row++) {
    const { x, y, z } = lightAt(((row + 0.5) / MAP.height) * 2 - 1);
    const texel = [x, y, z, 1].map((channel) => DataUtils.toHalfFloat(channel));
    for (let column = 0; column < MAP.width; column++) data.set(texel, (row * MAP.width + column) * 4);
  }
  const map = new DataTexture(data, MAP.width, MAP.height, RGBAFormat, HalfFloatType, EquirectangularReflectionMapping);
  map.magFilter = map.minFilter = LinearFilter;
  map.needsUpdate = true;
  const generator = new PMREMGenerator(renderer);
  const filtered = generator.fromEquirectangular(map);
  generator.dispose();
  map.dispose();
  return filtered;
}

/** The gradient behind a stage that has no `background`. */
export function createSky(): Texture {
  const rows = 32;
  const data = new Uint8ClampedArray(rows * 4);
  for (let row = 0; row < rows; row++) {
    const along = (row / rows) * (SKY.length - 1);
    const { x, y, z } = lerp(SKY[Math.floor(along)], SKY[Math.floor(along) + 1], along % 1);
    data.set([x, y, z, 255], row * 4);
  }
  const sky = new DataTexture(new Uint8Array(data.buffer), 1, rows);
  sky.colorSpace = SRGBColorSpace;
  sky.magFilter = sky.minFilter = LinearFilter;
  sky.needsUpdate = true;
  return sky;
}
