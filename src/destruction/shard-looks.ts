import { Color, Matrix4, type BufferGeometry, type Material, type Object3D } from 'three';
import { Cache } from '../assets/cache.js';
import type { Pose } from '../math/pose.js';
import { toMatrix } from '../render/figures.js';
import { colorOf, kindOf, takeMaterial, toColor, type Paint } from '../render/materials.js';
import type { Shard } from './shard.js';
import { ShardBatch } from './shard-batch.js';

const RAW: Paint = { color: null, opacity: 1, texture: null, metalness: 0, roughness: 1, emissive: null };
/** With no `inner-color`, a fresh break is this much of the way from the outer colour to plaster. */
const PALENESS = 0.3;
const PLASTER = new Color('#e6dccb');

const matrix = new Matrix4();

/** One part as it is drawn. */
export interface ShardLook {
  place(pose: Pose): void;
  show(shown: boolean): void;
  dispose(): void;
}

/** Draws parts: the outside with the prop's own material, the inside raw. */
export class ShardLooks {
  readonly #scene: Object3D;
  readonly #batches = new Cache<ShardBatch>((batch) => batch.dispose());

  constructor(scene: Object3D) {
    this.#scene = scene;
  }

  add({ outer, inner }: Shard, paint: Paint, innerColor: string | null): ShardLook {
    const faces = outer.map(({ geometry, material }) => this.#add(geometry, material, paint, colorOf(material, paint)));
    if (inner) {
      const color = innerColor
        ? toColor(innerColor)
        : colorOf(outer.at(0)?.material ?? null, paint).lerp(PLASTER, PALENESS);
      faces.push(this.#add(inner, null, RAW, color));
    }
    return {
      place: (pose) => faces.forEach((face) => face.place(pose)),
      show: (shown) => faces.forEach((face) => face.show(shown)),
      dispose: () => faces.forEach((face) => face.dispose()),
    };
  }

  #add(geometry: BufferGeometry, base: Material | null, paint: Paint, color: Color): ShardLook {
    const lease = this.#batches.take(
      kindOf(base, paint, false),
      () => new ShardBatch(this.#scene, takeMaterial(base, paint, false, 'debris')),
    );
    const id = lease.value.add(geometry, color);
    return {
      place: (pose) => lease.value.place(id, toMatrix(pose, matrix)),
      show: (shown) => lease.value.show(id, shown),
      dispose() {
        lease.value.delete(id);
        lease.release();
      },
    };
  }
}
