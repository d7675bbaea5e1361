import {
  Box3,
  Color,
  DoubleSide,
  Matrix4,
  Mesh,
  MeshStandardMaterial,
  NoBlending,
  Vector2,
  Vector3,
  Vector4,
  type BufferGeometry,
  type Frustum,
  type Texture,
} from 'three';
import { pose, toLocal } from '../../../math/pose.js';
import type { Vector } from '../../../math/vector.js';
import { toMatrix } from '../../../render/instancing/draw-proxies.js';
import { toColor } from '../../../render/materials/materials.js';
import { patchMaterial } from '../../../render/materials/shader-patches.js';
import { DRAW_ORDER } from '../../../render/renderer/draw-order.js';
import { WaterVolume } from '../volume.js';
import type { WaterSurface } from '../water-surface.js';
import { patchShaders, RIPPLES } from './shaders.js';

/** A splash at this many metres per second makes the strongest rings. */
const FULL_SPLASH = 6;
/** The near plane of a camera that is this many metres from the water may be in it. */
const LENS_REACH = 1;

/** The uniforms that all the waters of a stage share. */
export function createSharedUniforms(): Record<'backdrop' | 'backdropDepth', { value: Texture | null }> &
  Record<'project' | 'unproject', { value: Matrix4 }> &
  Record<'skyAbove' | 'skyHorizon', { value: Color }> &
  Record<'panorama' | 'mirrors', { value: boolean }> {
  return {
    backdrop: { value: null },
    backdropDepth: { value: null },
    project: { value: new Matrix4() },
    unproject: { value: new Matrix4() },
    skyAbove: { value: new Color() },
    skyHorizon: { value: new Color() },
    panorama: { value: false },
    mirrors: { value: true },
  };
}

const drawn = pose();
const box = new Box3();

/** The picture of one `<water-surface>`, in one draw call, and one more for a camera in it. */
export class WaterMesh {
  readonly mesh: Mesh<BufferGeometry, [murk: MeshStandardMaterial, surface: MeshStandardMaterial]>;
  /** Its bounds in its own space, with the waves. */
  readonly #bounds = new Box3();
  readonly #toWater = new Matrix4();
  #ripples: { readonly at: Vector; readonly time: number; readonly strength: number }[] = [];
  readonly #uniforms = {
    extent: { value: new Vector3() },
    eye: { value: new Vector3() },
    viewToWater: { value: new Matrix4() },
    swell: { value: [new Vector4(), new Vector4()] },
    ripples: { value: Array.from({ length: RIPPLES.count }, () => new Vector4(0, 0, 0, 0)) },
    drift: { value: new Vector2() },
    time: { value: 0 },
    waves: { value: 0 },
    clarity: { value: 1 },
    foam: { value: 0 },
  };

  constructor(geometry: BufferGeometry, shared: ReturnType<typeof createSharedUniforms>) {
    const materialOf = (hasDepth: boolean): MeshStandardMaterial => {
      // It is sorted with what is blended, but covers what is behind it, since it shows that from the backdrop.
      const material = new MeshStandardMaterial({
        transparent: true,
        blending: NoBlending,
        side: DoubleSide,
        forceSinglePass: true,
        dithering: true,
        depthTest: hasDepth,
        visible: hasDepth,
      });
      patchMaterial(material, 'water', (shader) => {
        Object.assign(shader.uniforms, shared, this.#uniforms);
        patchShaders(shader);
      });
      return material;
    };
    this.mesh = new Mesh(geometry, [materialOf(false), materialOf(true)]);
    const drawing = { frustumCulled: false, matrixAutoUpdate: false, receiveShadow: true, visible: false };
    Object.assign(this.mesh, drawing, { renderOrder: DRAW_ORDER.water });
  }

  addRipple(surface: WaterSurface, point: Vector, speed: number, time: number): void {
    const ripple = {
      at: toLocal(new WaterVolume(surface).frame, point),
      time,
      strength: Math.min(speed / FULL_SPLASH, 1),
    };
    this.#ripples = [...this.#ripples.slice(1 - RIPPLES.count), ripple];
  }

  dropRipplesAfter(time: number): void {
    this.#ripples = this.#ripples.filter((ripple) => ripple.time <= time);
  }

  /** Copies the element as it is at the game time `now`. Returns whether time alone has changed its picture. */
  show(surface: WaterSurface, alpha: number, now: number): boolean {
    const uniforms = this.#uniforms;
    const { frame, size, waves } = new WaterVolume(surface, surface.sceneNode.drawn(alpha, drawn));
    const { mesh } = this;
    this.#toWater.copy(toMatrix(frame, mesh.matrix)).invert();
    mesh.matrixWorldNeedsUpdate = true;
    const crest = surface.swell / 2 + surface.waves;
    this.#bounds.min.set(-size.x / 2, -size.y - crest, -size.z / 2);
    this.#bounds.max.set(size.x / 2, crest, size.z / 2);
    for (const { color } of mesh.material) toColor(surface.color, color);
    uniforms.extent.value.set(size.x / 2, size.y, size.z / 2);
    for (const name of ['waves', 'clarity', 'foam'] as const) uniforms[name].value = surface[name];
    waves.forEach(({ amplitude, kx, kz, rate }, i) =>
      uniforms.swell.value[i].set(amplitude, kx, kz, (rate * now) % (2 * Math.PI)),
    );
    const { x, z } = surface.current;
    const moves = crest > 0 || x !== 0 || z !== 0;
    const rippled = this.#ripples.length > 0;
    this.#ripples = this.#ripples.filter(({ time }) => now - time < RIPPLES.life);
    uniforms.ripples.value.forEach((uniform, i) => {
      const ripple = this.#ripples.at(i);
      if (ripple) uniform.set(ripple.at.x, ripple.at.z, Math.max(0, now - ripple.time), ripple.strength);
      else uniform.w = 0;
    });
    // The drift is summed, so that a change of current does not move the waves at once.
    const elapsed = moves ? now - uniforms.time.value : 0;
    uniforms.drift.value.x += x * elapsed;
    uniforms.drift.value.y += z * elapsed;
    if (moves) uniforms.time.value = now;
    return moves || rippled;
  }

  /** Fits it to a camera, and hides it if that cannot see it. */
  aim(cameraToWorld: Matrix4, frustum: Frustum, visible: boolean): void {
    const { eye, viewToWater } = this.#uniforms;
    eye.value.setFromMatrixPosition(viewToWater.value.multiplyMatrices(this.#toWater, cameraToWorld));
    this.mesh.material[0].visible = this.#bounds.distanceToPoint(eye.value) < LENS_REACH;
    this.mesh.visible = visible && frustum.intersectsBox(box.copy(this.#bounds).applyMatrix4(this.mesh.matrix));
  }

  /** Whether its surface lies between the camera and a point in the world, which this overwrites. */
  hides(point: Vector3): boolean {
    const { y } = point.applyMatrix4(this.#toWater);
    return this.#uniforms.eye.value.y < 0 ? y > 0 : y < -this.#bounds.max.y - 0.1 && this.#bounds.containsPoint(point);
  }

  dispose(): void {
    for (const material of this.mesh.removeFromParent().material) material.dispose();
  }
}
