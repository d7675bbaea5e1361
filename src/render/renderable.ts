import { Sphere, type BufferGeometry } from 'three';
import { placeFittedModel } from '../assets/geometry/model-fit.js';
import { centreOf, cornersOf, sizeOf } from '../math/bounds.js';
import { pose, toWorld, type Pose } from '../math/pose.js';
import { ZERO, equal, longestSide, multiply, vec3, type Vec3, type Vector } from '../math/vector.js';
import type { SceneElement } from '../scene/scene-element.js';
import type { Appearance } from '../scene/shapes/appearance.js';
import type { SceneNode } from '../scene/transform/scene-node.js';
import { PassTier, type Instance } from './instancing/batch.js';
import type { BoundingSpheres } from './instancing/bounding-spheres.js';
import type { DrawProxy } from './instancing/draw-proxies.js';

const drawn = pose();
const placed = pose();
const centre = vec3();
const stretched = { position: centre, rotation: placed.rotation, scale: vec3() };
const sphere = new Sphere();

/** One element as it is drawn. */
export class Renderable {
  readonly element: SceneElement;
  readonly node: SceneNode;
  appearance: Appearance;
  /** Coarser geometries to draw in place of its model's. */
  lodGeometries: ReadonlyMap<BufferGeometry, BufferGeometry> | null = null;
  proxy: DrawProxy | null = null;
  /** The key that `proxy` was built for. A different key rebuilds it. */
  proxyKey = '';
  mirrored = false;
  tier = PassTier.Unseen;
  row = -1;
  readonly #spheres: BoundingSpheres<Renderable>;
  /** The model's stretch, its stretched size and the draw distance: all that `place` needs for most renderables. */
  readonly #fit = [0.5, 0, 0, 0, 0, 0, 0];
  /** The centre in model space. Null when the model is centred on its element, as every built-in shape is. */
  #centre: Vector | null = null;
  /** The instance that `move` writes to. Null if the renderable needs `place`. */
  #instance: Instance | null = null;

  constructor(element: SceneElement, appearance: Appearance, spheres: BoundingSpheres<Renderable>) {
    this.element = element;
    this.node = element.sceneNode;
    this.appearance = appearance;
    this.#spheres = spheres;
  }

  get visible(): boolean {
    return this.node.visible && !this.node.covered && !this.node.hiddenByLod;
  }

  /** The length of the longest side, in metres. */
  get span(): number {
    const fit = this.#fit;
    return longestSide(multiply(vec3(fit[3], fit[4], fit[5]), this.node.world.scale));
  }

  /** The bounding sphere as last drawn. All renderables reuse the returned object. */
  get sphere(): Sphere {
    return this.#spheres.get(this, sphere);
  }

  /** The corners of its box in the world. */
  corners(alpha: number): Vec3[] {
    const { fittedModel } = this.appearance;
    return cornersOf(fittedModel.model.bounds, placeFittedModel(fittedModel, this.node.drawn(alpha, drawn), placed));
  }

  /** Caches the measurements of a new appearance. */
  measure(): void {
    const { fittedModel, drawDistance } = this.appearance;
    const { stretch, shift, model } = fittedModel;
    const size = multiply(sizeOf(model.bounds), stretch);
    const middle = centreOf(model.bounds);
    this.#centre = equal(middle, ZERO) && equal(shift, ZERO) ? null : middle;
    [stretch.x, stretch.y, stretch.z, size.x, size.y, size.z, drawDistance].forEach((n, i) => (this.#fit[i] = n));
  }

  /**
   * The quick `place` for a plain shape: it interpolates from the pose store straight into the instance's matrix. Returns
   * false, having done nothing, for any other renderable.
   */
  move(alpha: number): boolean {
    const instance = this.#instance;
    const numbers = instance && this.node.drawnNumbers(alpha);
    if (!numbers || numbers[7] * numbers[8] * numbers[9] < 0) return false;
    const fit = this.#fit;
    const width = numbers[7] * fit[3];
    const height = numbers[8] * fit[4];
    const depth = numbers[9] * fit[5];
    instance.batch.setPose(instance, numbers, fit);
    this.#spheres.move(this, numbers, Math.sqrt(width * width + height * height + depth * depth) / 2);
    return true;
  }

  /** @param frame - The element's interpolated pose. */
  place(frame: Pose): void {
    const fit = this.#fit;
    const { x, y, z } = frame.scale;
    let middle = frame.position;
    this.#instance = this.#centre || this.mirrored ? null : (this.proxy?.soleInstance ?? null);
    if (this.#centre) {
      placeFittedModel(this.appearance.fittedModel, frame, placed);
      middle = toWorld(placed, this.#centre, centre);
      this.proxy?.place(placed);
    } else {
      stretched.position = frame.position;
      stretched.rotation = frame.rotation;
      stretched.scale.x = x * fit[0];
      stretched.scale.y = y * fit[1];
      stretched.scale.z = z * fit[2];
      this.proxy?.place(stretched);
    }
    const width = x * fit[3];
    const height = y * fit[4];
    const depth = z * fit[5];
    this.#spheres.set(this, middle, Math.sqrt(width * width + height * height + depth * depth) / 2, fit[6]);
  }
}
