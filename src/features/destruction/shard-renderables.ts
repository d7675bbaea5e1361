import { Color, Matrix4, Vector4, type Material, type Object3D } from 'three';
import { Cache, type Lease } from '../../assets/cache/cache.js';
import { keepLoaded } from '../../assets/cache/file-slot.js';
import type { ModelMesh } from '../../assets/geometry/model.js';
import type { Pose } from '../../math/pose.js';
import { toMatrix } from '../../render/instancing/draw-proxies.js';
import { colorOf, kindOf, acquireMaterial, toColor } from '../../render/materials/materials.js';
import type { ShaderWarmUp } from '../../render/renderer/shader-warm-up.js';
import type { MaterialParams } from '../../scene/shapes/appearance.js';
import { meanColorOf } from './mean-color.js';
import type { BreakableShape } from './prop-pieces.js';
import { ShardBatch } from './shard-batch.js';
import type { Faces, Shard } from './shard.js';

const RAW: MaterialParams = { color: null, opacity: 1, texture: null, metalness: 0, roughness: 1, emissive: null };
/** Without `inner-color`, the cut faces blend this far from the outer colour toward `PLASTER`. */
const PALENESS = 0.3;
const PLASTER = new Color('#e6dccb');

const matrix = new Matrix4();

/** The batch and the colour for the faces of one material. */
interface BatchColor {
  readonly batch: ShardBatch;
  readonly color: Color;
}

/** The batch instances that draw one part. */
export class ShardRenderable {
  readonly #instances: { readonly batch: ShardBatch; readonly id: number }[] = [];

  add(faces: Faces, { batch, color }: BatchColor, place?: Vector4): void {
    this.#instances.push({ batch, id: batch.add(faces, color, place) });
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

/** A lease on the materials and batches that draw one shape's pieces. */
export interface ShardMaterials {
  /** @param all - The pieces of the same break. */
  createRenderable(shard: Shard, all: readonly Shard[]): ShardRenderable;
  release(): void;
}

/** Draws parts: the outside with the prop's own material, and the cut faces with a plain matte one. */
export class ShardRenderables {
  readonly #scene: Object3D;
  readonly #warmUp: ShaderWarmUp;
  readonly #batches = new Cache<ShardBatch>((batch) => {
    this.#warmUp.delete(batch);
    batch.dispose();
  });

  constructor(scene: Object3D, warmUp: ShaderWarmUp) {
    this.#scene = scene;
    this.#warmUp = warmUp;
  }

  /** Returns null for a shape that is not drawn. */
  acquire(
    { source, file, model, flat, placed: { scale } }: BreakableShape,
    meshes: readonly ModelMesh[],
    innerColor: string | null,
  ): ShardMaterials | null {
    const whole = source.appearance?.materialParams;
    if (!whole) return null;
    const canBatch = ![...(whole.custom?.values() ?? [])].some(({ hasOwnCode }) => hasOwnCode);
    const materialParams = canBatch ? whole : { ...whole, custom: undefined };
    const leases = [keepLoaded(file), keepLoaded(materialParams.texture)];
    const batchOf = (base: Material | null, own: MaterialParams, twoSided: boolean): ShardBatch => {
      const lease = this.#acquireBatch(base, own, twoSided);
      leases.push(lease);
      return lease.value;
    };
    // The pieces of an open model show the backs of their cut faces.
    const raw = 'parts' in model ? null : batchOf(null, RAW, true);
    const batchColors = meshes.map(({ material }) => {
      const color = colorOf(material, materialParams);
      const batch = batchOf(material, materialParams, flat);
      return { batch, color, map: batch.map };
    });
    const inside = innerColor ? toColor(innerColor) : null;
    return {
      createRenderable(shard, all) {
        const renderable = new ShardRenderable();
        const { x, y, z } = shard.centre;
        const place = new Vector4(
          x + scale.x / 2,
          y + scale.y / 2,
          z - scale.z / 2,
          (Math.PI * (scale.x + scale.z)) / 2,
        );
        for (const { faces, mesh } of shard.outer) renderable.add(faces, batchColors[mesh], place);
        if (!shard.inner || !raw) return renderable;
        // A piece with no outer faces takes its colour from another piece.
        const { outer } = [shard, ...all].find((piece) => piece.outer.length) ?? shard;
        const patches = outer.map(({ faces, mesh }) => ({ faces, ...batchColors[mesh] }));
        renderable.add(shard.inner, { batch: raw, color: inside ?? meanColorOf(patches).lerp(PLASTER, PALENESS) });
        return renderable;
      },
      release: () => leases.forEach((lease) => lease?.release()),
    };
  }

  #acquireBatch(base: Material | null, materialParams: MaterialParams, twoSided: boolean): Lease<ShardBatch> {
    return this.#batches.acquire(kindOf(base, materialParams, twoSided), () => {
      const batch = new ShardBatch(this.#scene, acquireMaterial(base, materialParams, twoSided, 'debris'));
      this.#warmUp.add(batch);
      return batch;
    });
  }
}
