import { DataTexture, RGBAIntegerFormat, RectAreaLight, SpotLight, UnsignedIntType, Vector3 } from 'three';
import { AXES, clamp } from '../../math/vector.js';
import type { ShaderPart } from '../materials/shader-patches.js';
import type { View } from '../renderer/view.js';
import { KIND, LIGHTS_PER_TEXEL, ROW, SLICES, patchClusters } from './cluster-shader.js';
import type { LightProxy } from './light-proxy.js';

/** A light with no `range` is cut off at this many lux, which is less than one step of an 8-bit colour. */
const MIN_LUX = 0.002;
/** The number of slices that the median light's range spans. */
const SLICES_PER_RANGE = 6;
const WORDS = 4;

const axis = new Vector3();

/** A light's range in metres from its centre. A panel's `range` attribute counts from its corners. */
function reachOf({ light, element: { range } }: LightProxy): number {
  if (!light.intensity) return 0;
  if (!(light instanceof RectAreaLight)) return range || Math.sqrt(light.intensity / MIN_LUX);
  const { width, height, intensity } = light;
  return Math.hypot(width, height) / 2 + (range || Math.sqrt((intensity * width * height) / MIN_LUX));
}

/** A cone's extent in a direction, as a fraction of its range, given the cosine between the direction and its axis. */
function coneSpan(cosine: number, angle: number): number {
  return Math.max(0, Math.cos(Math.max(0, Math.acos(clamp(cosine, -1, 1)) - angle)));
}

/**
 * Clustered lighting. Lights are stored in a texture, so a pixel pays only for nearby lights and no shader depends on
 * their count. The world is cut into slices along each axis, and each slice has a bit for each light that reaches it.
 * The grid is in world space, independent of the camera.
 */
export class Clusters implements ShaderPart {
  readonly key = 'clusters';
  readonly patch = patchClusters;
  readonly #words = new Uint32Array(SLICES * ROW.count * WORDS);
  readonly #numbers = new Float32Array(this.#words.buffer);
  readonly uniforms = {
    lampTable: new DataTexture(this.#words, SLICES, ROW.count, RGBAIntegerFormat, UnsignedIntType),
    lampCount: 0,
    slicesPerMetre: 1,
  };
  readonly #view: View;

  constructor(view: View) {
    this.#view = view;
    view.shading.add(this);
  }

  update(proxies: readonly LightProxy[]): void {
    const { uniforms } = this;
    const active = proxies.map((lamp) => ({ lamp, reach: reachOf(lamp) })).filter(({ reach }) => reach > 0);
    const medianRange = active.map(({ reach }) => reach).sort((a, b) => a - b)[active.length >> 1] ?? 1;
    uniforms.lampCount = active.length;
    uniforms.slicesPerMetre = SLICES_PER_RANGE / medianRange;
    this.#words.fill(0);
    active.forEach(({ lamp, reach }, index) => {
      this.#describe(lamp, reach, index);
      this.#mark(lamp, reach, index);
    });
    uniforms.lampTable.needsUpdate = true;
  }

  dispose(): void {
    this.#view.shading.delete(this);
    this.uniforms.lampTable.dispose();
  }

  #describe({ light }: LightProxy, reach: number, index: number): void {
    const write = (row: number, { x, y, z }: Vector3, w: number): void =>
      this.#numbers.set([x, y, z, w], (row * SLICES + index) * WORDS);
    const rotated = (x: number, y: number, z: number): Vector3 => axis.set(x, y, z).applyQuaternion(light.quaternion);
    let kind = KIND.point;
    if (light instanceof SpotLight) {
      kind = Math.cos(light.angle * (1 - light.penumbra));
      write(ROW.axis, rotated(0, 0, -1), Math.cos(light.angle));
    } else if (light instanceof RectAreaLight) {
      kind = KIND.panel;
      write(ROW.axis, rotated(light.width / 2, 0, 0), 0);
      write(ROW.up, rotated(0, light.height / 2, 0), 0);
    }
    write(ROW.place, light.position, 1 / (reach * reach));
    write(ROW.color, axis.setFromColor(light.color).multiplyScalar(light.intensity), kind);
  }

  /** Sets a light's bit in every slice that its bounding box overlaps. */
  #mark({ light }: LightProxy, reach: number, index: number): void {
    const angle = light instanceof SpotLight ? light.angle : light instanceof RectAreaLight ? Math.PI / 2 : Math.PI;
    const page = Math.floor(index / LIGHTS_PER_TEXEL);
    const word = (index % LIGHTS_PER_TEXEL) >> 5;
    axis.set(0, 0, -1).applyQuaternion(light.quaternion);
    AXES.forEach((name, i) => {
      const sliceAt = (side: number): number => {
        const end = light.position[name] + side * reach * coneSpan(side * axis[name], angle);
        return Math.floor(end * this.uniforms.slicesPerMetre);
      };
      const first = sliceAt(-1);
      const count = Math.min(SLICES, sliceAt(1) - first + 1);
      for (let k = 0; k < count; k++) {
        const slice = ((first & (SLICES - 1)) + k) % SLICES;
        this.#words[((2 * i + page) * SLICES + slice) * WORDS + word] |= 1 << (index & 31);
      }
    });
  }
}
