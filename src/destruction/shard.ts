import type { Vector } from '../math/vector.js';

/** Triangles with no index. */
export interface Faces {
  readonly position: Float32Array;
  readonly normal: Float32Array;
  readonly uv: Float32Array;
}

/** Linear red, green and blue, which multiply a material's colour. */
export type Tint = readonly [number, number, number];

/** One mesh of a model, at its size in the world and facing outward. */
export interface PlainMesh extends Faces {
  readonly indices: Uint32Array;
  /** Its place among the meshes that are broken together. */
  readonly id: number;
  /** A tint for each vertex, or one for all. */
  readonly colors?: Float32Array;
  readonly tint?: Tint;
}

/** One piece of a broken model, around its own centre, in metres. */
export interface Shard {
  /** From the model's origin. */
  readonly centre: Vector;
  /** The faces that it had, by the `id` of their mesh. */
  readonly outer: readonly { readonly faces: Faces; readonly mesh: number; readonly tint?: Tint }[];
  /** The faces that the break made. */
  readonly inner: Faces | null;
  /** Its corners, each once, for its collider. */
  readonly points: Float32Array;
}

/** The triangles with these corners. */
export function facesOf({ position, normal, uv }: Faces, corners: ArrayLike<number>): Faces {
  const pick = (values: Float32Array, size: number): Float32Array =>
    new Float32Array(corners.length * size).map((_, i) => values[corners[Math.floor(i / size)] * size + (i % size)]);
  return { position: pick(position, 3), normal: pick(normal, 3), uv: pick(uv, 2) };
}

export function shifted(position: Float32Array, { x, y, z }: Vector): Float32Array {
  const by = [x, y, z];
  return position.map((value, i) => value + by[i % 3]);
}

/** The distinct vertices. Rapier's time to make a hull grows with their number. */
export function cornersIn(all: readonly Faces[]): Float32Array {
  const corners = new Map<string, number[]>();
  for (const { position } of all) {
    for (let i = 0; i < position.length; i += 3) {
      const corner = [position[i], position[i + 1], position[i + 2]];
      corners.set(corner.map((value) => Math.round(value * 1e4)).join(), corner);
    }
  }
  return new Float32Array([...corners.values()].flat());
}
