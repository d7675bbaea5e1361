import type { Vector } from '../../math/vector.js';

/** A model with more triangles is simplified to about this many, before it is cut or its ready-made parts are taken. */
export const MAX_TRIANGLES = { cut: 100_000, parts: 500_000 };

/** Vertex attributes. With no index, three vertices in a row are a triangle. */
export interface Faces {
  readonly position: Float32Array;
  readonly normal: Float32Array;
  readonly uv: Float32Array;
  /** Linear red, green and blue, where the material uses vertex colours. */
  readonly color?: Float32Array;
}

/** One mesh of a model, at its size in the world and facing outward. */
export interface PlainMesh extends Faces {
  readonly indices: Uint32Array;
  /** Its index among the meshes that are broken together. */
  readonly id: number;
}

/** One piece of a broken model, around its own centre, in metres. */
export interface Shard {
  /** From the model's origin. */
  readonly centre: Vector;
  /** Its part of the original surface, by the `id` of each mesh. */
  readonly outer: readonly { readonly faces: Faces; readonly mesh: number }[];
  /** The cut faces. */
  readonly inner: Faces | null;
  /** Its collider is the convex hull of these. */
  readonly points: Float32Array;
}
