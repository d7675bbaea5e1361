import * as math from './vector.js';
import { frozen, vec3, type Vector } from './vector.js';

/** What the functions of `vec` accept: `{x, y, z}` or `[x, y, z]`. */
export type VectorLike = Vector | readonly number[];

function read(input: VectorLike): Vector {
  const given = input as Partial<Vector> | null | undefined;
  const parts = Array.isArray(input) ? (input as unknown[]) : [given?.x, given?.y, given?.z];
  if (parts.length !== 3 || parts.some((part) => typeof part !== 'number'))
    throw new TypeError('vec: expected {x, y, z} or [x, y, z], with three numbers.');
  return vec3(...(parts as number[]));
}

/** Vector arithmetic that gives the same bits in every browser. Each result is a new, frozen `{x, y, z}` or a number. */
export const vec = Object.freeze({
  add: (a: VectorLike, b: VectorLike): Vector => frozen(math.add(read(a), read(b))),
  sub: (a: VectorLike, b: VectorLike): Vector => frozen(math.subtract(read(a), read(b))),
  scale: (v: VectorLike, factor: number): Vector => frozen(math.scaled(read(v), factor)),
  dot: (a: VectorLike, b: VectorLike): number => math.dot(read(a), read(b)),
  cross: (a: VectorLike, b: VectorLike): Vector => frozen(math.cross(read(a), read(b))),
  length: (v: VectorLike): number => math.length(read(v)),
  /** The same direction with a length of 1. Zero stays zero. */
  normalize: (v: VectorLike): Vector => frozen(math.normalized(read(v))),
  /** `a` when `t` is 0, and `b` when it is 1. */
  lerp: (a: VectorLike, b: VectorLike, t: number): Vector => frozen(math.lerp(read(a), read(b), t)),
  distance: (a: VectorLike, b: VectorLike): number => math.distance(read(a), read(b)),
});
