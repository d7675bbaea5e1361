import type { Lease } from '../../../assets/cache/cache.js';
import type { ModelMesh } from '../../../assets/geometry/model.js';
import type { Batch } from '../../../render/instancing/batch.js';
import { multiplyAffine } from '../skeleton/node-matrices.js';
import type { SkeletonPose } from '../skeleton/skeleton.js';
import type { CrowdPart, Skin } from './crowd-parts.js';
import { InstancedSkinning, followNodes } from './crowd-shaders.js';
import type { Figure } from './figure.js';
import { InstanceRows } from './instance-rows.js';

/** A part, and what draws it for every figure. */
interface PartBatch {
  readonly part: CrowdPart;
  readonly lease: Lease<Batch>;
  readonly bones: InstanceRows | null;
  readonly skinning: InstancedSkinning | null;
  readonly weights: InstanceRows | null;
}

/** Leases a batch that is shared only within one `use`. */
export type BatchSource = (mesh: ModelMesh, use: string) => Lease<Batch>;

let nextId = 0;

/**
 * Copies of one animated model with the same materials. A rigid part shares its batch with all others like it. A part with a skin or
 * morph targets has a batch to itself. Those all get the same calls, so a figure has the same slot in each of them, and
 * that slot is its row in the textures of bones and weights.
 */
export class Crowd {
  readonly figures = new Set<Figure>();
  readonly batches: readonly PartBatch[];
  /** The index of a batch whose slots are rows; −1 if every part is rigid. */
  readonly deformed: number;
  readonly #skins: readonly (readonly [Skin, InstanceRows])[];
  readonly #textures: readonly InstanceRows[];
  #written = false;

  constructor(parts: readonly CrowdPart[], batchFor: BatchSource) {
    const skins = new Map<Skin | null, InstanceRows>();
    this.batches = parts.map((part) => {
      const { mesh, skin, morph } = part;
      if (skin && !skins.has(skin)) skins.set(skin, new InstanceRows(skin.length * 4, 4));
      return {
        part,
        lease: batchFor(mesh, (skin ?? morph) ? `crowd ${nextId++}` : 'crowd'),
        bones: skins.get(skin) ?? null,
        skinning: skin && new InstancedSkinning(),
        // three reads the weight of the base shape first.
        weights: morph && new InstanceRows(morph.count + 1, 1),
      };
    });
    this.deformed = parts.findIndex(({ skin, morph }) => skin ?? morph);
    this.#skins = [...(skins as Map<Skin, InstanceRows>)];
    this.#textures = [...skins.values(), ...this.batches.flatMap(({ weights }) => weights ?? [])];
  }

  add(figure: Figure): void {
    this.figures.add(figure);
    for (const rows of this.#textures) rows.reserve(this.figures.size);
  }

  /** @param matrices - Each node's matrix in model space. */
  writeRow(row: number, pose: SkeletonPose, matrices: Float32Array): void {
    this.#written = true;
    for (const [skin, { data, width }] of this.#skins) {
      for (let bone = 0; bone < skin.length; bone++)
        multiplyAffine(matrices, skin[bone].node * 16, skin[bone].inverse, data, row * width + bone * 16);
    }
    for (const { part, weights } of this.batches) {
      if (!weights || !part.morph) continue;
      const { at, count } = part.morph;
      weights.data[row * weights.width] = 1;
      weights.data.set(pose.subarray(at, at + count), row * weights.width + 1);
    }
  }

  flush(): void {
    if (this.#written) for (const { texture } of this.#textures) texture.needsUpdate = true;
    this.#written = false;
    for (const { lease, bones, skinning, weights } of this.batches) {
      const batch = lease.value;
      if (bones) skinning?.apply(batch.mesh, bones.texture);
      else followNodes(batch.mesh);
      if (weights) batch.mesh.morphTexture = weights.texture;
      batch.flush();
    }
  }

  dispose(): void {
    for (const { texture } of this.#textures) texture.dispose();
    for (const { lease, skinning } of this.batches) {
      skinning?.dispose();
      lease.release();
    }
  }
}
