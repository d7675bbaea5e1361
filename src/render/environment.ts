import {
  DataTexture,
  DataUtils,
  EquirectangularReflectionMapping,
  HalfFloatType,
  LinearFilter,
  PMREMGenerator,
  RGBAFormat,
  type WebGLRenderTarget,
  type WebGLRenderer,
} from 'three';
import { clamp, lerp, vec3, type Vector } from '../math/vector.js';

/** Linear light from each direction. With the sun's warmth it adds up to white, so that a colour looks like its name. */
const ZENITH = vec3(0.78, 0.92, 1.2);
const HORIZON = vec3(1.22, 1.2, 1.2);
const NADIR = vec3(0.62, 0.57, 0.5);
/** The smallest map that three can filter; a smooth sky needs no more. */
const MAP = { width: 64, height: 32 };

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
