import type * as Engine from '@dimforge/rapier3d-compat';
import { addScaled, cross, dot, normalized, subtract, vec3, type Vector } from '../../../math/vector.js';
import type { Triangles } from '../../colliders/bake.js';
import { tryCreateCollider } from '../workarounds/degenerate-hulls.js';
import { coarsened, resolutionFor } from './coarse-triangles.js';

/** One convex hull around a whole model, or a convex decomposition that keeps its cavities. */
export type HullKind = 'hull' | 'convex-parts';

/** A convex polyhedron, in its model's space. */
export interface Hull {
  readonly points: Float32Array;
  readonly indices: Uint32Array;
}

type Builders = Pick<typeof Engine, 'ColliderDesc' | 'World'>;

/** The most points passed to Rapier's hull builder. Fault: its time is quadratic in the number of coplanar points. */
export const MAX_HULL_POINTS = 1200;
/** Fault: Rapier merges faces that meet at under 1.5°, so a part as round as a cylinder of 240 sides has no volume. */
const MAX_PART_POINTS = 200;
/**
 * An approximate hull grows in rounds. It stops at this many corners, or when no face's error exceeds the tolerance, as
 * a fraction of the face's distance from the centre.
 */
const GROWTH = { rounds: 12, corners: 512, tolerance: 5e-4 };
/** Toward the faces, edges and corners of a cube. */
const FIRST_DIRECTIONS = Array.from({ length: 27 }, (_, i) =>
  vec3((i % 3) - 1, (Math.floor(i / 3) % 3) - 1, Math.floor(i / 9) - 1),
).filter(({ x, y, z }) => x || y || z);

const pointAt = (points: Float32Array, index: number): Vector => vec3(...points.subarray(index * 3, index * 3 + 3));

/** The index of the point that is farthest in a direction. */
function supportOf(points: Float32Array, { x, y, z }: Vector): number {
  let [maxHeight, found] = [-Infinity, 0];
  for (let i = 0; i < points.length; i += 3) {
    const height = points[i] * x + points[i + 1] * y + points[i + 2] * z;
    if (height <= maxHeight) continue;
    maxHeight = height;
    found = i / 3;
  }
  return found;
}

/** For each face of a hull, the point that is farthest outside it. The farthest come first. */
function outliersOf(hull: Hull, points: Float32Array): number[] {
  const centre = vec3();
  for (let i = 0; i < hull.points.length / 3; i++)
    addScaled(centre, pointAt(hull.points, i), 3 / hull.points.length, centre);
  const outliers: { index: number; gap: number }[] = [];
  for (let i = 0; i < hull.indices.length; i += 3) {
    const [a, b, c] = [0, 1, 2].map((corner) => pointAt(hull.points, hull.indices[i + corner]));
    const normal = normalized(cross(subtract(b, a), subtract(c, a)));
    const index = supportOf(points, normal);
    const gap = dot(subtract(pointAt(points, index), a), normal);
    if (gap > GROWTH.tolerance * dot(subtract(a, centre), normal)) outliers.push({ index, gap });
  }
  return outliers.sort((a, b) => b.gap - a.gap).map(({ index }) => index);
}

/** The first corners of a long, slanted rod may be its two tips. These are the farthest points around that line. */
function sidewaysOf(points: Float32Array, corners: ReadonlySet<number>): number[] {
  const [first, second = first] = [...corners].map((index) => pointAt(points, index));
  return FIRST_DIRECTIONS.map((direction) => supportOf(points, cross(direction, subtract(second, first))));
}

/** Rapier computes a hull only when it creates a collider, so this uses a temporary world. */
function exactHull({ ColliderDesc, World }: Builders, points: Float32Array): Hull[] {
  const world = new World({ x: 0, y: 0, z: 0 });
  try {
    const collider = tryCreateCollider(() =>
      world.createCollider(ColliderDesc.convexHull(points) as Engine.ColliderDesc),
    );
    return collider ? [{ points: collider.vertices(), indices: collider.indices() as Uint32Array }] : [];
  } finally {
    world.free();
  }
}

/** Approximates the hull of any number of points in linear time. */
function approximateHull(rapier: Builders, points: Float32Array): Hull[] {
  const corners = new Set<number>();
  let next = FIRST_DIRECTIONS.map((direction) => supportOf(points, direction));
  for (let round = 1; ; round++) {
    for (const index of next) if (corners.size < GROWTH.corners) corners.add(index);
    const hulls = exactHull(
      rapier,
      Float32Array.from([...corners].flatMap((i) => [...points.subarray(i * 3, i * 3 + 3)])),
    );
    if (round === GROWTH.rounds || corners.size === GROWTH.corners) return hulls;
    next = (hulls.length ? outliersOf(hulls[0], points) : sidewaysOf(points, corners)).filter(
      (index) => !corners.has(index),
    );
    if (!next.length) return hulls;
  }
}

/** Builds a model's hull or convex parts. Parts take most of a second. A mesh with no volume may give an empty list. */
export function hullsOf(rapier: Builders, kind: HullKind, triangles: Triangles): Hull[] {
  const [points] = triangles;
  if (kind === 'hull') return (points.length > 3 * MAX_HULL_POINTS ? approximateHull : exactHull)(rapier, points);
  const coarse = coarsened(triangles);
  const desc = rapier.ColliderDesc.convexDecomposition(...coarse, { resolution: resolutionFor(coarse) });
  const parts = ((desc?.shape as Engine.Compound | undefined)?.shapes ?? []) as Engine.ConvexPolyhedron[];
  return parts.flatMap(({ vertices, indices }) =>
    vertices.length > 3 * MAX_PART_POINTS
      ? approximateHull(rapier, vertices)
      : { points: vertices, indices: indices as Uint32Array },
  );
}
