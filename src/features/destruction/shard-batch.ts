import {
  BatchedMesh,
  BufferAttribute,
  BufferGeometry,
  Color,
  MeshDepthMaterial,
  MeshDistanceMaterial,
  type Material,
  type Matrix4,
  type MeshStandardMaterial,
  type Object3D,
  type Texture,
  Vector4,
} from 'three';
import type { Lease } from '../../assets/cache/cache.js';
import { fitShadows, shadowSettings } from '../../render/materials/materials.js';
import type { WarmUpTarget } from '../../render/renderer/shader-warm-up.js';
import type { Faces } from './shard.js';

/** The capacity that a batch allocates for each prop material, before anything breaks. */
const INITIAL_CAPACITY = { instances: 256, vertices: 2048 };
const ONE_TRIANGLE: Faces = { position: new Float32Array(9), normal: new Float32Array(9), uv: new Float32Array(6) };

/** One geometry in the batch's buffers, and how many parts use it. */
interface Stored {
  readonly id: number;
  users: number;
}

const NO_PLACE = new Vector4();

/** Draws all the debris of one material in one draw call, although every piece has its own geometry. */
export class ShardBatch implements WarmUpTarget {
  readonly #mesh: BatchedMesh;
  readonly #material: Lease<Material>;
  readonly #shapes = new Map<Faces, Stored>();
  readonly #byInstance: Stored[] = [];
  readonly #casters = {
    customDepthMaterial: new MeshDepthMaterial(),
    customDistanceMaterial: new MeshDistanceMaterial(),
  };
  #vertices = INITIAL_CAPACITY.vertices;
  #warmingUp = false;

  constructor(parent: Object3D, material: Lease<Material>) {
    this.#material = material;
    const mesh = (this.#mesh = new BatchedMesh(INITIAL_CAPACITY.instances, this.#vertices, 0, material.value));
    mesh.castShadow = mesh.receiveShadow = true;
    // Culling each of hundreds of small parts, for every pass, costs more than drawing them.
    mesh.frustumCulled = mesh.perObjectFrustumCulled = mesh.sortObjects = mesh.matrixAutoUpdate = false;
    // With three's shared depth materials, the shadow shader would depend on what was drawn before this mesh.
    Object.assign(mesh, this.#casters);
    fitShadows(mesh);
    // The shader depends on the attributes and instance colours, which the mesh gets only with its first part.
    this.delete(this.add(ONE_TRIANGLE, new Color()));
    parent.add(mesh);
  }

  /** The image that colours its faces. */
  get map(): Texture | null {
    return (this.#material.value as Partial<MeshStandardMaterial>).map ?? null;
  }

  /**
   * @param place - The piece's centre from the corner of its shape, and the shape's circumference, for `tile-size`.
   * @returns The instance's id.
   */
  add(faces: Faces, color: Color, place = NO_PLACE): number {
    const mesh = this.#mesh;
    if (mesh.instanceCount >= mesh.maxInstanceCount) mesh.setInstanceCount(mesh.maxInstanceCount * 2);
    const shape = this.#shapes.get(faces) ?? this.#store(faces, place);
    const id = mesh.addInstance(shape.id);
    shape.users++;
    this.#byInstance[id] = shape;
    mesh.setColorAt(id, color);
    mesh.visible = true;
    return id;
  }

  place(id: number, matrix: Matrix4): void {
    this.#mesh.setMatrixAt(id, matrix);
  }

  show(id: number, shown: boolean): void {
    this.#mesh.setVisibleAt(id, shown);
  }

  delete(id: number): void {
    this.#mesh.deleteInstance(id);
    this.#byInstance[id].users--;
    this.setWarmingUp(this.#warmingUp);
  }

  setWarmingUp(on: boolean): void {
    this.#warmingUp = on;
    this.#mesh.visible = on || this.#mesh.instanceCount > 0;
  }

  dispose(): void {
    const mesh = this.#mesh;
    mesh.removeFromParent();
    for (const own of [mesh, ...Object.values(this.#casters)]) own.dispose();
    this.#material.release();
  }

  #store(faces: Faces, { x, y, z, w }: Vector4): Stored {
    const geometry = new BufferGeometry()
      .setAttribute('position', new BufferAttribute(faces.position, 3))
      .setAttribute('normal', new BufferAttribute(faces.normal, 3))
      .setAttribute('uv', new BufferAttribute(faces.uv, 2));
    const count = faces.position.length / 3;
    // Every geometry of a batch must have the same attributes.
    if (this.#material.value.vertexColors)
      geometry.setAttribute('color', new BufferAttribute(faces.color ?? new Float32Array(count * 3).fill(1), 3));
    // The shaders of a <stage-material> read this one.
    if (shadowSettings.has(this.#material.value)) {
      const rest = new BufferAttribute(new Float32Array(count * 4), 4);
      const at = faces.position;
      for (let i = 0; i < count; i++) rest.setXYZW(i, at[3 * i] + x, at[3 * i + 1] + y, at[3 * i + 2] + z, w);
      geometry.setAttribute('restPosition', rest);
    }
    if (count > this.#mesh.unusedVertexCount) this.#reserve(count);
    const shape = { id: this.#mesh.addGeometry(geometry), users: 0 };
    this.#shapes.set(faces, shape);
    return shape;
  }

  /** Deletes the unused geometries, and grows the buffers unless that leaves them half free. */
  #reserve(count: number): void {
    const mesh = this.#mesh;
    let needed = count;
    for (const [faces, { id, users }] of this.#shapes) {
      if (users) needed += faces.position.length / 3;
      else if (this.#shapes.delete(faces)) mesh.deleteGeometry(id);
    }
    mesh.optimize();
    if (2 * needed > this.#vertices) mesh.setGeometrySize((this.#vertices = 2 * Math.max(needed, this.#vertices)), 0);
  }
}
