import {
  addScaled,
  cross,
  distance,
  dot,
  length,
  normalized,
  subtract,
  vec3,
  type Vector,
} from '../../../math/vector.js';
import { axesOf } from './fill.js';

/** A collider's minimum thickness, as a fraction of its length, so that a piece of a sheet has a volume and falls. */
const MIN_THICKNESS = 0.01;

/** 49 directions, spread over half a sphere. */
const DIRECTIONS = Array.from({ length: 62 }, (_, i) =>
  vec3((i % 5) - 2, (Math.floor(i / 5) % 5) - 2, Math.floor(i / 25) - 2),
).filter(({ x, y, z }) => x % 2 || y % 2 || z % 2);

function farthest(points: readonly Vector[], measure: (point: Vector) => number): Vector {
  return points.reduce((a, b) => (measure(b) > measure(a) ? b : a));
}

/** The points that are outermost in some direction. */
function outermost(points: readonly Vector[]): Vector[] {
  const picked = new Set<Vector>();
  for (const direction of DIRECTIONS) {
    let [least, most, first, last] = [Infinity, -Infinity, points[0], points[0]];
    for (const point of points) {
      const height = point.x * direction.x + point.y * direction.y + point.z * direction.z;
      if (height < least) [least, first] = [height, point];
      if (height > most) [most, last] = [height, point];
    }
    picked.add(first).add(last);
  }
  return [...picked];
}

/**
 * Picks a few hull points for a piece, however detailed it is. Rapier's time to make a hull grows with their number.
 */
export function hullPointsOf(corners: readonly Vector[], centre: Vector): Float32Array {
  let points = outermost(corners).map((point) => subtract(point, centre));
  const a = farthest(points, length);
  const b = farthest(points, (point) => distance(point, a));
  const along = normalized(subtract(b, a));
  const c = farthest(points, (point) => length(cross(subtract(point, a), along)));
  const normal = normalized(cross(subtract(c, a), along));
  const margin = (MIN_THICKNESS * distance(a, b)) / 2;
  for (const axis of length(normal) ? [normal, cross(normal, along)] : axesOf(along)) {
    const heights = points.map((point) => dot(point, axis));
    if (Math.max(...heights) - Math.min(...heights) >= 2 * margin) break;
    points = points.flatMap((point) => [addScaled(point, axis, margin), addScaled(point, axis, -margin)]);
  }
  return new Float32Array(points.flatMap(({ x, y, z }) => [x, y, z]));
}
