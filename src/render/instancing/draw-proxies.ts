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
import { colorOf, createMaterial, fitShadows, tint } from '../materials/materials.js';
import { PassTier, type Batch, type Instance } from './batch.js';

/** The three.js objects that draw one renderable. */
export interface DrawProxy {
  /** Its one instance, if the element's pose can be written straight into that, in place of calling `place`. */
  readonly soleInstance?: Instance | null;
  /** @param placed - The transform from model space to world space. */
  place(placed: Pose): void;
  /** Updates the colour and opacity. */
  updateMaterial(materialParams: MaterialParams, fittedModel: FittedModel): void;
  show(tier: PassTier): void;
  /** Lists the objects that draw it, each with its slot if the object is shared. */
  visit(visitor: (object: Object3D, slot?: number) => void): void;
  dispose(): void;
}

/** Shadow maps have no partial opacity, so a mesh at or below this opacity casts no shadow. */
const MIN_CASTER_OPACITY = 0.5;

const quaternion = new Quaternion();
const matrix = new Matrix4();
const meshMatrix = new Matrix4();
const color = new Color();

export function toMatrix({ position, rotation, scale }: Pose, out: Matrix4): Matrix4 {
  return out.compose(
    position as Vector3,
    quaternion.set(rotation.x, rotation.y, rotation.z, rotation.w),
    scale as Vector3,
  );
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

  get soleInstance(): Instance | null {
    if (this.#parts.length !== 1) return null;
    const [{ mesh, instance }] = this.#parts;
    return mesh.matrix || instance.batch.mirrored ? null : instance;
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

  /** Gives one of the model's meshes another world matrix, until the next `place`. The matrix may be changed. */
  placeMesh(index: number, world: Matrix4): void {
    const { instance } = this.#parts[index];
    instance.batch.setMatrix(instance, world);
  }

  updateMaterial(materialParams: MaterialParams): void {
    for (const { mesh, instance } of this.#parts)
      instance.batch.setColor(instance, colorOf(mesh.material, materialParams, color));
  }

  show(tier: PassTier): void {
    for (const { instance } of this.#parts) instance.batch.setTier(instance, tier);
  }

  visit(visitor: (object: Object3D, slot: number) => void): void {
    for (const { instance } of this.#parts) visitor(instance.batch.mesh, instance.slot);
  }

  dispose(): void {
    for (const { instance, lease } of this.#parts) {
      instance.batch.delete(instance);
      lease.release();
    }
  }
}

/** Draws a model that cannot be instanced, with its own meshes and materials. */
export class MeshProxy implements DrawProxy {
  readonly #root: Object3D;
  /** Maps each material that this proxy created to the model's original. */
  readonly #materials = new Map<Material, Material | null>();
  readonly #meshes: Mesh[] = [];
  /** The meshes' full-detail geometries, saved when a level of detail first replaces them. */
  #fullGeometries: BufferGeometry[] | null = null;
  /** True if the parent is an `object3D`, which already follows the element. */
  readonly #hasPosedParent: boolean;
  readonly #castsShadow: boolean;

  constructor(
    { fittedModel, materialParams, floor, posedCopy }: Appearance,
    parent: Object3D,
    hasPosedParent: boolean,
  ) {
    this.#hasPosedParent = hasPosedParent;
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
        // A skinned mesh's bounds fit only one pose, and the renderable is culled as a whole anyway.
        mesh.frustumCulled = false;
        this.#meshes.push(mesh);
      });
    } else {
      for (const { geometry, material, matrix: placed } of fittedModel.model.meshes) {
        const mesh = new Mesh(geometry, own(material));
        if (placed) mesh.matrix.copy(placed);
        mesh.matrixAutoUpdate = !placed;
        // Draw a floor last: its rim blends with what is behind it, and its covered pixels skip shading.
        if (floor) mesh.renderOrder = 1;
        this.#root.add(mesh);
        this.#meshes.push(mesh);
      }
    }
    parent.add(this.#root);
  }

  place(placed: Pose): void {
    if (!this.#hasPosedParent) applyPose(this.#root, placed);
  }

  updateMaterial(materialParams: MaterialParams, fittedModel: FittedModel): void {
    if (this.#hasPosedParent) applyPose(this.#root, placeFittedModel(fittedModel, ORIGIN));
    for (const [material, base] of this.#materials) tint(material, base, materialParams);
    for (const mesh of this.#meshes) {
      mesh.receiveShadow = true;
      mesh.castShadow = this.#castsShadow && (mesh.material as Material).opacity > MIN_CASTER_OPACITY;
      fitShadows(mesh);
    }
  }

  /** Swaps the geometries but keeps the meshes, and so their pose. */
  setLodGeometries(lodGeometries: ReadonlyMap<BufferGeometry, BufferGeometry> | null): void {
    if (lodGeometries) this.#fullGeometries ??= this.#meshes.map(({ geometry }) => geometry);
    this.#fullGeometries?.forEach(
      (geometry, i) => (this.#meshes[i].geometry = lodGeometries?.get(geometry) ?? geometry),
    );
  }

  show(tier: PassTier): void {
    this.#root.visible = tier !== PassTier.Unseen;
  }

  visit(visitor: (object: Object3D) => void): void {
    visitor(this.#root);
  }

  dispose(): void {
    this.#root.removeFromParent();
    for (const material of this.#materials.keys()) material.dispose();
    for (const mesh of this.#meshes) (mesh as Partial<SkinnedMesh>).skeleton?.dispose();
  }
}
