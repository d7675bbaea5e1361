import { BatchedMesh, type BufferGeometry, type Color, type Material, type Matrix4, type Object3D } from 'three';
import type { Lease } from '../assets/cache.js';

/** Growing copies every buffer, in the frame of a break, so there is room from the start for the usual `debris-limit`. */
const FIRST_ROOM = { instances: 640, vertices: 8192 };

/** All the debris of one material, in one draw call although no two pieces have the same shape. */
export class ShardBatch {
  readonly #mesh: BatchedMesh;
  readonly #material: Lease<Material>;
  readonly #geometries = new Map<BufferGeometry, number>();
  #vertices = FIRST_ROOM.vertices;

  constructor(parent: Object3D, material: Lease<Material>) {
    this.#material = material;
    this.#mesh = new BatchedMesh(FIRST_ROOM.instances, this.#vertices, 0, material.value);
    this.#mesh.castShadow = this.#mesh.receiveShadow = true;
    // Culling each of hundreds of small parts, for every pass, costs more than drawing them.
    this.#mesh.frustumCulled = this.#mesh.perObjectFrustumCulled = this.#mesh.sortObjects = false;
    parent.add(this.#mesh);
  }

  /** @returns The instance's id. */
  add(geometry: BufferGeometry, color: Color): number {
    const mesh = this.#mesh;
    if (mesh.instanceCount >= mesh.maxInstanceCount) mesh.setInstanceCount(mesh.maxInstanceCount * 2);
    const id = mesh.addInstance(this.#geometries.get(geometry) ?? this.#addGeometry(geometry));
    mesh.setColorAt(id, color);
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
  }

  dispose(): void {
    this.#mesh.removeFromParent();
    this.#mesh.dispose();
    this.#material.release();
  }

  #addGeometry(geometry: BufferGeometry): number {
    const { count } = geometry.getAttribute('position');
    if (count > this.#mesh.unusedVertexCount)
      this.#mesh.setGeometrySize((this.#vertices = 2 * (this.#vertices + count)), 0);
    const id = this.#mesh.addGeometry(geometry);
    this.#geometries.set(geometry, id);
    return id;
  }
}
