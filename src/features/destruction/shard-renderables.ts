import { Color, Matrix4, type Material, type Object3D } from 'three';
import { Cache, type Lease } from '../../assets/cache/cache.js';
import { keepLoaded } from '../../assets/cache/file-slot.js';
import type { ModelMesh } from '../../assets/geometry/model.js';
import type { Rehearsal } from '../../render/renderer/shader-warm-up.js';
import type { Pose } from '../../math/pose.js';
import { toMatrix } from '../../render/instancing/draw-proxies.js';
import { colorOf, kindOf, takeMaterial, toColor, type Paint } from '../../render/materials/materials.js';
import { meanColorOf } from './mean-color.js';
import type { Whole } from './prop-pieces.js';
import type { Faces, Shard } from './shard.js';
import { ShardBatch } from './shard-batch.js';

const RAW: Paint = { color: null, opacity: 1, texture: null, metalness: 0, roughness: 1, emissive: null };
/** With no `inner-color`, a fresh break is this much of the way from the outer colour to plaster. */
const PALENESS = 0.3;
const PLASTER = new Color('#e6dccb');

const matrix = new Matrix4();

/** Where faces of one material and colour are drawn. */
interface Coat {
  readonly batch: ShardBatch;
  readonly color: Color;
}

/** One part as it is drawn. */
export class ShardLook {
  readonly #instances: { readonly batch: ShardBatch; readonly id: number }[] = [];

  add(faces: Faces, { batch, color }: Coat): void {
    this.#instances.push({ batch, id: batch.add(faces, color) });
  }

  place(pose: Pose): void {
    toMatrix(pose, matrix);
    for (const { batch, id } of this.#instances) batch.place(id, matrix);
  }

  show(shown: boolean): void {
    for (const { batch, id } of this.#instances) batch.show(id, shown);
  }

  dispose(): void {
    for (const { batch, id } of this.#instances) batch.delete(id);
  }
}

/** A hold on all that the pieces of one shape are drawn with. */
export interface Outfit {
  /** @param all - The pieces of the same break. */
  dress(shard: Shard, all: readonly Shard[]): ShardLook;
  release(): void;
}

/** Draws parts: the outside with the prop's own material, the inside raw. */
export class ShardLooks {
  readonly #scene: Object3D;
  readonly #rehearsal: Rehearsal;
  readonly #batches = new Cache<ShardBatch>((batch) => {
    this.#rehearsal.delete(batch);
    batch.dispose();
  });

  constructor(scene: Object3D, rehearsal: Rehearsal) {
    this.#scene = scene;
    this.#rehearsal = rehearsal;
  }

  /** Null for a shape that has no look. */
  take({ source, file, model, flat }: Whole, meshes: readonly ModelMesh[], innerColor: string | null): Outfit | null {
    const paint = source.appearance?.paint;
    if (!paint) return null;
    const leases = [keepLoaded(file), keepLoaded(paint.texture)];
    const batchOf = (base: Material | null, own: Paint, twoSided: boolean): ShardBatch => {
      const lease = this.#takeBatch(base, own, twoSided);
      leases.push(lease);
      return lease.value;
    };
    // The pieces of an open model show the backs of their cut faces.
    const raw = 'parts' in model ? null : batchOf(null, RAW, true);
    const coats = meshes.map(({ material }) => {
      const color = colorOf(material, paint);
      const batch = batchOf(material, paint, flat);
      return { batch, color, map: batch.map };
    });
    const inside = innerColor ? toColor(innerColor) : null;
    return {
      dress(shard, all) {
        const look = new ShardLook();
        for (const { faces, mesh } of shard.outer) look.add(faces, coats[mesh]);
        if (!shard.inner || !raw) return look;
        // A piece from the very middle takes the colour of another.
        const { outer } = [shard, ...all].find((piece) => piece.outer.length) ?? shard;
        const patches = outer.map(({ faces, mesh }) => ({ faces, ...coats[mesh] }));
        look.add(shard.inner, { batch: raw, color: inside ?? meanColorOf(patches).lerp(PLASTER, PALENESS) });
        return look;
      },
      release: () => leases.forEach((lease) => lease?.release()),
    };
  }

  #takeBatch(base: Material | null, paint: Paint, twoSided: boolean): Lease<ShardBatch> {
    return this.#batches.take(kindOf(base, paint, twoSided), () => {
      const batch = new ShardBatch(this.#scene, takeMaterial(base, paint, twoSided, 'debris'));
      this.#rehearsal.add(batch);
      return batch;
    });
  }
}
