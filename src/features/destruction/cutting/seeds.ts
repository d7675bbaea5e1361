import { weightedIndex, type Random } from '../../../math/random.js';
import { AXES, addScaled, copy, distance, length, subtract, type Axis, type Vector } from '../../../math/vector.js';
import { areaVectorOf, type Polygon } from './polygon.js';
import type { Surface } from './surface.js';

/** Each seed is the best spaced of this many candidates, which evens out the sizes of the pieces. */
const TRIES = 4;
/** A seed stays this fraction of the solid's depth away from its faces, so that no piece is a thin sliver. */
const MARGIN = 0.1;

/** The distance along an axis from a point on `start` to the next triangle, or 0 if there is none. */
function depthAt(point: Vector, axis: Axis, sign: number, start: Polygon, { polygons }: Surface): number {
  const [u, v] = AXES.filter((other) => other !== axis);
  const [pointU, pointV] = [point[u], point[v]];
  let nearest = Infinity;
  for (const polygon of polygons) {
    const { 0: a, 1: b, 2: c } = polygon.corners;
    const au = a[u] - pointU;
    const bu = b[u] - pointU;
    const cu = c[u] - pointU;
    if ((au * bu > 0 && au * cu > 0) || polygon === start) continue;
    const [av, bv, cv] = [a[v] - pointV, b[v] - pointV, c[v] - pointV];
    const [wa, wb, wc] = [bu * cv - bv * cu, cu * av - cv * au, au * bv - av * bu];
    if (wa * wb < 0 || wb * wc < 0 || wc * wa < 0) continue;
    const depth = sign * ((wa * a[axis] + wb * b[axis] + wc * c[axis]) / (wa + wb + wc) - point[axis]);
    if (depth > 0 && depth < nearest) nearest = depth;
  }
  return nearest < Infinity ? nearest : 0;
}

/** A random point in the solid under a triangle, or on the triangle if it is part of a sheet. */
function pointUnder(triangle: Polygon, surface: Surface, random: Random): Vector {
  const [a, b, c] = triangle.corners;
  const [reach, share] = [Math.sqrt(random.next()), random.next()];
  const point = addScaled(addScaled(a, subtract(b, a), reach), subtract(c, b), reach * share, copy(a));
  if (!triangle.solid) return point;
  const normal = areaVectorOf(triangle.corners);
  const axis = AXES.reduce((best, other) => (Math.abs(normal[other]) > Math.abs(normal[best]) ? other : best));
  const inward = -Math.sign(normal[axis]);
  point[axis] += inward * depthAt(point, axis, inward, triangle, surface) * random.between(MARGIN, 1 - MARGIN);
  return point;
}

/**
 * Places Voronoi seeds inside the model, so that no cell is empty whatever its shape. Returns none if it has no area.
 */
export function seedsIn(surfaces: readonly Surface[], count: number, random: Random): Vector[] {
  const owners = surfaces.flatMap((surface) => surface.polygons.map(() => surface));
  const triangles = surfaces.flatMap(({ polygons }) => polygons);
  let area = 0;
  const areaUpTo = triangles.map(({ corners, mesh }) => (area += mesh ? length(areaVectorOf(corners)) : 0));
  const anywhere = (): Vector => {
    const index = weightedIndex(areaUpTo, random);
    return pointUnder(triangles[index], owners[index], random);
  };
  const seeds: Vector[] = [];
  const room = (point: Vector): number => Math.min(...seeds.map((seed) => distance(seed, point)));
  while (area && seeds.length < count)
    seeds.push(Array.from({ length: TRIES }, anywhere).reduce((a, b) => (room(b) > room(a) ? b : a)));
  return seeds;
}
