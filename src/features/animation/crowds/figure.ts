import { Box3, Color, Matrix4, Sphere, Vector3, type Frustum, type Object3D } from 'three';
import type { Pose } from '../../../math/pose.js';
import { PassTier, type Instance } from '../../../render/instancing/batch.js';
import { toMatrix, type DrawProxy } from '../../../render/instancing/draw-proxies.js';
import { colorOf } from '../../../render/materials/materials.js';
import type { MaterialParams } from '../../../scene/shapes/appearance.js';
import { writeNodeMatrices } from '../skeleton/node-matrices.js';
import type { Skeleton, SkeletonPose } from '../skeleton/skeleton.js';
import type { Crowd } from './crowd.js';

/** Where a figure gets its pose. */
export interface Poser {
  readonly skeleton: Skeleton;
  readonly drawnPose: SkeletonPose;
  /** Changes whenever `drawnPose` does. */
  readonly version: number;
}

const matrix = new Matrix4();
const color = new Color();
const point = new Vector3();
const box = new Box3();
const nodeSphere = new Sphere();
const nodeBox = new Box3();
const worldSphere = new Sphere();

/** One copy of an animated model in a crowd. */
export class Figure implements DrawProxy {
  /** From model space to world space. */
  readonly placed = new Matrix4();
  /** The tier that culling gave it, by its bounds at rest. */
  tier = PassTier.Unseen;
  readonly #crowd: Crowd;
  readonly #poser: Poser;
  readonly #reaches: ReadonlyMap<number, number>;
  readonly #left: () => void;
  readonly #instances: readonly Instance[];
  readonly #matrices: Float32Array;
  readonly #sphere = new Sphere();
  /** The versions of the pose that the matrices, the sphere and the batches have. */
  readonly #versions = { matrices: -1, sphere: -1, batches: -1 };
  #drawnTier = PassTier.Unseen;
  #row = -1;
  #moved = true;

  /** @param left - Called when it has left the crowd. */
  constructor(crowd: Crowd, poser: Poser, reaches: ReadonlyMap<number, number>, left: () => void) {
    this.#crowd = crowd;
    this.#poser = poser;
    this.#reaches = reaches;
    this.#left = left;
    this.#instances = crowd.batches.map(({ lease }) => lease.value.add());
    this.#matrices = new Float32Array(poser.skeleton.objects.length * 16);
    crowd.add(this);
  }

  /** A sphere around its current pose, in the world. All figures reuse the returned object. */
  get sphere(): Sphere {
    if (this.#versions.sphere !== this.#poser.version) {
      this.#versions.sphere = this.#poser.version;
      const matrices = this.#nodeMatrices();
      box.makeEmpty();
      for (const [node, reach] of this.#reaches) {
        matrix.fromArray(matrices, node * 16);
        nodeSphere.set(point.setFromMatrixPosition(matrix), reach * matrix.getMaxScaleOnAxis());
        box.union(nodeSphere.getBoundingBox(nodeBox));
      }
      box.getBoundingSphere(this.#sphere);
    }
    return worldSphere.copy(this.#sphere).applyMatrix4(this.placed);
  }

  place(placed: Pose): void {
    toMatrix(placed, this.placed);
    this.#moved = true;
  }

  updateMaterial(materialParams: MaterialParams): void {
    this.#instances.forEach((instance, i) =>
      instance.batch.setColor(instance, colorOf(this.#crowd.batches[i].part.mesh.material, materialParams, color)),
    );
  }

  show(tier: PassTier): void {
    this.tier = tier;
  }

  visit(visitor: (object: Object3D, slot: number) => void): void {
    for (const { batch, slot } of this.#instances) visitor(batch.mesh, slot);
  }

  /** A clip may carry a figure into view from bounds that are outside it. */
  cull(frustum: Frustum): void {
    const { tier } = this;
    this.setTier(tier === PassTier.ShadowOnly && frustum.intersectsSphere(this.sphere) ? PassTier.Seen : tier);
  }

  setTier(tier: PassTier): void {
    if (tier === this.#drawnTier) return;
    this.#drawnTier = tier;
    for (const instance of this.#instances) instance.batch.setTier(instance, tier);
  }

  /** Writes what has changed, and returns whether the pose has. Call it once every figure has been culled. */
  write(): boolean {
    if (this.#drawnTier === PassTier.Unseen) {
      this.#row = -1;
      return false;
    }
    const { batches, deformed } = this.#crowd;
    const { version, drawnPose } = this.#poser;
    const posed = version !== this.#versions.batches;
    this.#versions.batches = version;
    const matrices = this.#nodeMatrices();
    if (deformed >= 0 && (posed || this.#instances[deformed].slot !== this.#row))
      this.#crowd.writeRow((this.#row = this.#instances[deformed].slot), drawnPose, matrices);
    for (let i = 0; i < batches.length; i++) {
      const { skin, node } = batches[i].part;
      const instance = this.#instances[i];
      if (skin && this.#moved) instance.batch.setMatrix(instance, matrix.copy(this.placed));
      else if (!skin && (posed || this.#moved))
        instance.batch.setMatrix(instance, matrix.fromArray(matrices, node * 16).premultiply(this.placed));
    }
    this.#moved = false;
    return posed;
  }

  dispose(): void {
    for (const instance of this.#instances) instance.batch.delete(instance);
    this.#crowd.figures.delete(this);
    this.#left();
  }

  #nodeMatrices(): Float32Array {
    const { skeleton, drawnPose, version } = this.#poser;
    if (this.#versions.matrices !== version) writeNodeMatrices(skeleton, drawnPose, this.#matrices);
    this.#versions.matrices = version;
    return this.#matrices;
  }
}
