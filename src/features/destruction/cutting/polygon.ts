import { add, cross, length, scaled, subtract, vec3, type Vector } from '../../../math/vector.js';
import type { PlainMesh } from '../shard.js';

/** A welded vertex. Polygons that meet share the same object. */
export interface Corner extends Vector {
  readonly id: number;
}

export type Edge = readonly [from: Corner, to: Corner];

/** A triangle of a mesh, or the convex part of it that cuts have left. */
export interface Polygon {
  readonly corners: readonly Corner[];
  /** Null for a polygon that only closes a hole, and is not drawn. */
  readonly mesh: PlainMesh | null;
  /** Where its triangle starts in the mesh's indices. */
  readonly start: number;
  /** True if it bounds a solid, so that a cut through it gets a cap. */
  readonly solid: boolean;
}

/** Greater than any corner id, and small enough that a pair of ids packs into an exact integer. */
const ID_RANGE = 1 << 26;

/** The same number for an edge in either direction. */
export function edgeKey(a: Corner, b: Corner): number {
  return a.id < b.id ? a.id * ID_RANGE + b.id : b.id * ID_RANGE + a.id;
}

const [side, diagonal] = [vec3(), vec3()];

/** The normal of a convex polygon's front face, scaled by the polygon's area. */
export function areaVectorOf(corners: readonly Vector[]): Vector {
  const sum = vec3();
  for (let i = 2; i < corners.length; i++) {
    subtract(corners[i - 1], corners[0], side);
    add(sum, cross(side, subtract(corners[i], corners[0], diagonal), side), sum);
  }
  return scaled(sum, 0.5, sum);
}

export function areaOf(polygons: readonly Polygon[]): number {
  return polygons.reduce((sum, { corners }) => sum + length(areaVectorOf(corners)), 0);
}

export function meanOf(points: readonly Vector[]): Vector {
  const sum = points.reduce((total, point) => add(total, point, total), vec3());
  return scaled(sum, 1 / points.length, sum);
}
