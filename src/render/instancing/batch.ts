import {
  DynamicDrawUsage,
  InstancedBufferAttribute,
  InstancedMesh,
  type BufferGeometry,
  type Color,
  type Material,
  type Matrix4,
  type Object3D,
} from 'three';
import { fitShadows } from '../materials/materials.js';

/** Which passes draw an instance. Slots are sorted by tier, so that each pass draws one range from slot 0. */
export enum PassTier {
  Seen,
  /** Outside the frustum, but it may still cast a shadow into view. */
  ShadowOnly,
  Unseen,
}

const INITIAL_CAPACITY = 8;
/** Up to this many changed slots are uploaded individually. More are uploaded as one range. */
const MAX_SEPARATE_UPLOADS = 32;

/** One instance in a batch. */
export class Instance {
  readonly batch: Batch;
  slot: number;
  tier = PassTier.Unseen;

  constructor(batch: Batch, slot: number) {
    this.batch = batch;
    this.slot = slot;
  }
}

/** A per-instance attribute that sends the GPU only what changed. */
class Column {
  readonly attribute: InstancedBufferAttribute;
  readonly #array: Float32Array;
  readonly #width: number;
  readonly #changed: number[] = [];
  #first = Infinity;
  #last = -1;

  constructor(width: number, capacity: number, old?: Column) {
    this.#width = width;
    this.#array = new Float32Array(width * capacity);
    if (old) this.#array.set(old.#array);
    this.attribute = new InstancedBufferAttribute(this.#array, width).setUsage(DynamicDrawUsage);
  }

  write(slot: number, value: Matrix4 | Color): void {
    value.toArray(this.#array, slot * this.#width);
    this.#markChanged(slot);
  }

  /** Marks a slot as changed, and returns the array in which to change it. */
  edit(slot: number): Float32Array {
    this.#markChanged(slot);
    return this.#array;
  }

  swap(a: number, b: number): void {
    const array = this.#array;
    for (let i = a * this.#width, j = b * this.#width, end = i + this.#width; i < end; i++, j++) {
      const kept = array[i];
      array[i] = array[j];
      array[j] = kept;
    }
    this.#markChanged(a);
    this.#markChanged(b);
  }

  flush(): void {
    if (this.#last < 0) return;
    const width = this.#width;
    const { attribute } = this;
    if (this.#changed.length > MAX_SEPARATE_UPLOADS)
      attribute.addUpdateRange(this.#first * width, (this.#last - this.#first + 1) * width);
    else for (const slot of this.#changed) attribute.addUpdateRange(slot * width, width);
    // Ranges pile up while the batch is not drawn.
    if (attribute.updateRanges.length > 2 * MAX_SEPARATE_UPLOADS) {
      attribute.clearUpdateRanges();
      attribute.addUpdateRange(0, this.#array.length);
    }
    attribute.needsUpdate = true;
    this.#changed.length = 0;
    this.#first = Infinity;
    this.#last = -1;
  }

  #markChanged(slot: number): void {
    if (this.#changed.length <= MAX_SEPARATE_UPLOADS) this.#changed.push(slot);
    if (slot < this.#first) this.#first = slot;
    if (slot > this.#last) this.#last = slot;
  }
}

/** Meshes of one geometry and one material, drawn in one call. */
export class Batch {
  /** Whether the instances' matrices have a negative determinant. Winding order can only be set per draw call. */
  readonly mirrored: boolean;
  readonly #instances: Instance[] = [];
  /** The exclusive end slot of each of the first two tiers. */
  readonly #ends = [0, 0];
  #matrices = new Column(16, INITIAL_CAPACITY);
  #colors = new Column(3, INITIAL_CAPACITY);
  #mesh: InstancedMesh;

  constructor(parent: Object3D, geometry: BufferGeometry, material: Material, mirrored: boolean) {
    this.mirrored = mirrored;
    this.#mesh = this.#createMesh(geometry, material);
    parent.add(this.#mesh);
  }

  /** The mesh that draws the batch. It is replaced when the batch grows. */
  get mesh(): InstancedMesh {
    return this.#mesh;
  }

  add(): Instance {
    if (this.#instances.length === this.#matrices.attribute.count) this.#grow();
    const instance = new Instance(this, this.#instances.length);
    this.#instances.push(instance);
    return instance;
  }

  delete(instance: Instance): void {
    this.setTier(instance, PassTier.Unseen);
    this.#swap(instance.slot, this.#instances.length - 1);
    this.#instances.pop();
  }

  /** Sets an instance's matrix. May modify `matrix`. */
  setMatrix(instance: Instance, matrix: Matrix4): void {
    // The mesh is mirrored in x, which makes three reverse the winding order. This cancels that mirroring in the
    // matrix.
    if (this.mirrored) for (let i = 0; i < 16; i += 4) matrix.elements[i] *= -1;
    this.#matrices.write(instance.slot, matrix);
  }

  /**
   * Sets an instance's matrix from the numbers of a pose, with no object in between. Only for a batch that is not mirrored.
   * @param stretch - Its first three numbers multiply the pose's scale.
   */
  setPose({ slot }: Instance, pose: Float64Array, stretch: readonly number[]): void {
    const matrices = this.#matrices.edit(slot);
    const at = slot * 16;
    const x = pose[3];
    const y = pose[4];
    const z = pose[5];
    const w = pose[6];
    const width = pose[7] * stretch[0];
    const height = pose[8] * stretch[1];
    const depth = pose[9] * stretch[2];
    matrices[at] = (1 - 2 * (y * y + z * z)) * width;
    matrices[at + 1] = 2 * (x * y + w * z) * width;
    matrices[at + 2] = 2 * (x * z - w * y) * width;
    matrices[at + 4] = 2 * (x * y - w * z) * height;
    matrices[at + 5] = (1 - 2 * (x * x + z * z)) * height;
    matrices[at + 6] = 2 * (y * z + w * x) * height;
    matrices[at + 8] = 2 * (x * z + w * y) * depth;
    matrices[at + 9] = 2 * (y * z - w * x) * depth;
    matrices[at + 10] = (1 - 2 * (x * x + y * y)) * depth;
    for (let i = 0; i < 3; i++) matrices[at + 12 + i] = pose[i];
    matrices[at + 15] = 1;
  }

  setColor(instance: Instance, color: Color): void {
    this.#colors.write(instance.slot, color);
  }

  setTier(instance: Instance, tier: PassTier): void {
    while (instance.tier < tier) this.#swap(instance.slot, --this.#ends[instance.tier++]);
    while (instance.tier > tier) this.#swap(instance.slot, this.#ends[--instance.tier]++);
  }

  flush(): void {
    this.#matrices.flush();
    this.#colors.flush();
    this.#mesh.visible = this.#ends[PassTier.ShadowOnly] > 0;
  }

  dispose(): void {
    this.#mesh.removeFromParent();
    this.#mesh.dispose();
  }

  #swap(a: number, b: number): void {
    if (a === b) return;
    const instances = this.#instances;
    [instances[a], instances[b]] = [instances[b], instances[a]];
    instances[a].slot = a;
    instances[b].slot = b;
    this.#matrices.swap(a, b);
    this.#colors.swap(a, b);
  }

  #grow(): void {
    const old = this.#mesh;
    const capacity = this.#instances.length * 2;
    this.#matrices = new Column(16, capacity, this.#matrices);
    this.#colors = new Column(3, capacity, this.#colors);
    this.#mesh = this.#createMesh(old.geometry, old.material as Material);
    old.parent?.add(this.#mesh);
    old.removeFromParent();
    old.dispose();
  }

  #createMesh(geometry: BufferGeometry, material: Material): InstancedMesh {
    const mesh = new InstancedMesh(geometry, material, 0);
    mesh.instanceMatrix = this.#matrices.attribute;
    mesh.instanceColor = this.#colors.attribute;
    mesh.frustumCulled = false;
    mesh.castShadow = mesh.receiveShadow = true;
    fitShadows(mesh);
    mesh.scale.x = this.mirrored ? -1 : 1;
    mesh.onBeforeRender = () => (mesh.count = this.#ends[PassTier.Seen]);
    mesh.onBeforeShadow = () => (mesh.count = this.#ends[PassTier.ShadowOnly]);
    return mesh;
  }
}
