import {
  Color,
  Group,
  Matrix4,
  Mesh,
  Quaternion,
  type BufferGeometry,
  type Material,
  type Object3D,
  type SkinnedMesh,
  type Vector3,
} from 'three';
import type { Lease } from '../../assets/cache/cache.js';
import { placeFittedModel, type FittedModel } from '../../assets/geometry/model-fit.js';
import type { ModelMesh } from '../../assets/geometry/model.js';
import { isFlat } from '../../assets/shapes/shapes.js';
import { ORIGIN, type Pose } from '../../math/pose.js';
import type { Appearance, MaterialParams } from '../../scene/shapes/appearance.js';
import { applyPose } from '../../scene/transform/object3d-system.js';
import { makeFloor } from '../materials/floor-material.js';
import { colorOf, createMaterial, tint } from '../materials/materials.js';
import { PassTier, type Batch, type Instance } from './batch.js';

/** A form as three.js objects. */
export interface DrawProxy {
  /** @param placed - Where the model's own space is in the world. */
  place(placed: Pose): void;
  /** Takes a new colour and opacity. */
  updateMaterial(materialParams: MaterialParams, fittedModel: FittedModel): void;
  show(tier: PassTier): void;
  dispose(): void;
}

/** Shadows have no degrees, so what is mostly see-through throws none. */
const FAINTEST_SHADOW_CASTER = 0.5;

const turn = new Quaternion();
const matrix = new Matrix4();
const meshMatrix = new Matrix4();
const color = new Color();

export function toMatrix({ position, rotation, scale }: Pose, out: Matrix4): Matrix4 {
  return out.compose(position as Vector3, turn.set(rotation.x, rotation.y, rotation.z, rotation.w), scale as Vector3);
}

/** One instance for each mesh of the model. */
export class InstancedProxy implements DrawProxy {
  readonly #parts: { readonly mesh: ModelMesh; readonly lease: Lease<Batch>; readonly instance: Instance }[];

  constructor({ model }: FittedModel, batchFor: (mesh: ModelMesh) => Lease<Batch>) {
    this.#parts = model.meshes.map((mesh) => {
      const lease = batchFor(mesh);
      return { mesh, lease, instance: lease.value.add() };
    });
  }

  place(placed: Pose): void {
    toMatrix(placed, matrix);
    for (const { mesh, instance } of this.#parts) {
      instance.batch.setMatrix(
        instance,
        mesh.matrix ? meshMatrix.multiplyMatrices(matrix, mesh.matrix) : meshMatrix.copy(matrix),
      );
    }
  }

  updateMaterial(materialParams: MaterialParams): void {
    for (const { mesh, instance } of this.#parts)
      instance.batch.setColor(instance, colorOf(mesh.material, materialParams, color));
  }

  show(tier: PassTier): void {
    for (const { instance } of this.#parts) instance.batch.setTier(instance, tier);
  }

  dispose(): void {
    for (const { instance, lease } of this.#parts) {
      instance.batch.delete(instance);
      lease.release();
    }
  }
}

/** Meshes and materials of its own, for what cannot be an instance. */
export class MeshProxy implements DrawProxy {
  readonly #root: Object3D;
  /** Each material that it made, and the model's that it was made from. */
  readonly #materials = new Map<Material, Material | null>();
  readonly #meshes: Mesh[] = [];
  /** Their own geometries, once they have had others. */
  #full: BufferGeometry[] | null = null;
  /** Its parent is an `object3D`, which follows the element already. */
  readonly #carried: boolean;
  readonly #castsShadow: boolean;

  constructor({ fittedModel, materialParams, floor, posedCopy }: Appearance, parent: Object3D, carried: boolean) {
    this.#carried = carried;
    this.#castsShadow = !floor;
    this.#root = new Group();
    const own = (base: Material | null): Material => {
      for (const [made, from] of this.#materials) if (base && from === base) return made;
      const material = createMaterial(base, materialParams, isFlat(fittedModel.shape));
      if (floor) makeFloor(material, floor);
      this.#materials.set(material, base);
      return material;
    };
    const copyScene = posedCopy ?? fittedModel.model.copyScene;
    if (copyScene) {
      this.#root.add(copyScene()).traverse((object) => {
        if (!('isMesh' in object)) return;
        const mesh = object as Mesh;
        mesh.material = own(mesh.material as Material);
        // A skin's bounds are those of one pose, and the look is culled as a whole anyway.
        mesh.frustumCulled = false;
        this.#meshes.push(mesh);
      });
    } else {
      for (const { geometry, material, matrix: placed } of fittedModel.model.meshes) {
        const mesh = new Mesh(geometry, own(material));
        if (placed) mesh.matrix.copy(placed);
        mesh.matrixAutoUpdate = !placed;
        // Its rim is blended with what is behind it, and it is not shaded where other things cover it.
        if (floor) mesh.renderOrder = 1;
        this.#root.add(mesh);
        this.#meshes.push(mesh);
      }
    }
    parent.add(this.#root);
  }

  place(placed: Pose): void {
    if (!this.#carried) applyPose(this.#root, placed);
  }

  updateMaterial(materialParams: MaterialParams, fittedModel: FittedModel): void {
    if (this.#carried) applyPose(this.#root, placeFittedModel(fittedModel, ORIGIN));
    for (const [material, base] of this.#materials) tint(material, base, materialParams);
    for (const mesh of this.#meshes) {
      mesh.receiveShadow = true;
      mesh.castShadow = this.#castsShadow && (mesh.material as Material).opacity > FAINTEST_SHADOW_CASTER;
    }
  }

  /** It keeps its meshes, and so its pose. */
  setLodGeometries(lodGeometries: ReadonlyMap<BufferGeometry, BufferGeometry> | null): void {
    if (lodGeometries) this.#full ??= this.#meshes.map(({ geometry }) => geometry);
    this.#full?.forEach((geometry, i) => (this.#meshes[i].geometry = lodGeometries?.get(geometry) ?? geometry));
  }

  show(tier: PassTier): void {
    this.#root.visible = tier !== PassTier.Unseen;
  }

  dispose(): void {
    this.#root.removeFromParent();
    for (const material of this.#materials.keys()) material.dispose();
    for (const mesh of this.#meshes) (mesh as Partial<SkinnedMesh>).skeleton?.dispose();
  }
}
