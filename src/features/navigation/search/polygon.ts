import { clamp, vec3, type Vec3 } from '../../../math/vector.js';

/** Metres, or square metres, within which a point counts as on a line. */
export const EPSILON = 1e-9;

/** Metres within which a point touches an edge or a vertex. */
const TOUCH = 1e-7;

export interface Vertex {
  readonly x: number;
  readonly z: number;
  /** True if a shortest path may bend here. */
  corner: boolean;
}

/** Its polygon is on the side where `sideOf(a, b, …)` is positive. */
export interface Edge {
  readonly a: Vertex;
  readonly b: Vertex;
  /** The polygon beyond it, or null for a wall or a ledge. */
  readonly to: Polygon | null;
}

/** A convex piece of walkable ground. Searches work on its outline from above. */
export interface Polygon {
  readonly outline: readonly Vertex[];
  /** The outline, split where a side meets several polygons of the next tile. */
  edges: readonly Edge[];
  readonly surface: readonly number[];
  /** Its height, if it is level. */
  readonly level: number | null;
  /** The least x and z, then the greatest. */
  readonly box: readonly number[];
}

/** A point on the mesh. */
export interface Place extends Vec3 {
  readonly polygon: Polygon;
}

type Flat = Readonly<{ x: number; z: number }>;

/** Twice the signed area of a triangle: which side of the line from `a` to `b` a point is on. */
export function sideOf(a: Flat, b: Flat, x: number, z: number): number {
  return (b.x - a.x) * (z - a.z) - (b.z - a.z) * (x - a.x);
}

/** The distance between two points, seen from above. */
export function gapBetween(a: Flat, b: Flat): number {
  const x = a.x - b.x;
  const z = a.z - b.z;
  return Math.sqrt(x * x + z * z);
}

/** The point of a segment that is nearest to a point. */
export function nearestOn(a: Flat, b: Flat, x: number, z: number): Vec3 {
  const dx = b.x - a.x;
  const dz = b.z - a.z;
  const t = clamp(((x - a.x) * dx + (z - a.z) * dz) / (dx * dx + dz * dz || 1), 0, 1);
  return vec3(a.x + dx * t, 0, a.z + dz * t);
}

export function contains({ edges }: Polygon, x: number, z: number): boolean {
  for (const { a, b } of edges) if (sideOf(a, b, x, z) < -EPSILON) return false;
  return true;
}

/** The height of the triangle that a point is deepest inside. */
export function heightAt({ surface: t, level }: Polygon, x: number, z: number): number {
  if (level !== null) return level;
  let height = t[1];
  let deepest = -Infinity;
  for (let i = 0; i < t.length; i += 9) {
    const area = (t[i + 3] - t[i]) * (t[i + 8] - t[i + 2]) - (t[i + 5] - t[i + 2]) * (t[i + 6] - t[i]);
    if (Math.abs(area) < EPSILON) continue;
    const u = ((x - t[i]) * (t[i + 8] - t[i + 2]) - (z - t[i + 2]) * (t[i + 6] - t[i])) / area;
    const v = ((t[i + 3] - t[i]) * (z - t[i + 2]) - (t[i + 5] - t[i + 2]) * (x - t[i])) / area;
    const depth = Math.min(u, v, 1 - u - v);
    if (depth <= deepest) continue;
    deepest = depth;
    height = t[i + 1] + u * (t[i + 4] - t[i + 1]) + v * (t[i + 7] - t[i + 1]);
    if (depth >= 0) break;
  }
  return height;
}

export function placeAt(polygon: Polygon, x: number, z: number): Place {
  return { x, y: heightAt(polygon, x, z), z, polygon };
}

/** The place in a polygon that is nearest to a point, seen from above. */
export function nearestIn(polygon: Polygon, point: Flat): Place {
  if (contains(polygon, point.x, point.z)) return placeAt(polygon, point.x, point.z);
  let best: Flat = polygon.outline[0];
  for (const { a, b } of polygon.edges) {
    const on = nearestOn(a, b, point.x, point.z);
    if (gapBetween(on, point) < gapBetween(best, point)) best = on;
  }
  return placeAt(polygon, best.x, best.z);
}

/** The most polygons that one straight line crosses. */
const MAX_CROSSINGS = 2048;

/** Where a straight walk ended, and the wall that stopped it, if one did. */
export interface Trace {
  readonly x: number;
  readonly z: number;
  readonly polygon: Polygon;
  readonly wall: Edge | null;
}

/** A polygon, and the others that meet it at a point on its outline. */
export function polygonsAt(first: Polygon, point: Flat): Set<Polygon> {
  const { x, z } = point;
  const touching = new Set([first]);
  for (const { edges } of touching)
    for (const { a, b, to } of edges)
      if (to && sideOf(a, b, x, z) < TOUCH && gapBetween(nearestOn(a, b, x, z), point) < TOUCH) touching.add(to);
  return touching;
}

/** For a line that only grazes the end of a wall: the polygon in which it goes on. */
function pastCorner(polygon: Polygon, { a, b }: Edge, at: Flat, dx: number, dz: number): Polygon | null {
  if (gapBetween(at, a) >= TOUCH && gapBetween(at, b) >= TOUCH) return null;
  const share = Math.min(1, 1e-3 / Math.sqrt(dx * dx + dz * dz));
  for (const other of polygonsAt(polygon, at))
    if (other !== polygon && contains(other, at.x + dx * share, at.z + dz * share)) return other;
  return null;
}

/** Walks in a straight line over the mesh, toward (x, z). `crossed` hears of each polygon that it enters. */
export function trace(from: Flat, start: Polygon, x: number, z: number, crossed?: (place: Place) => void): Trace {
  const dx = x - from.x;
  const dz = z - from.z;
  let polygon = start;
  for (let count = 0; ; count++) {
    let exit: Edge | null = null;
    let least = Infinity;
    for (const edge of polygon.edges) {
      const { a, b } = edge;
      if (sideOf(a, b, x, z) >= -EPSILON) continue;
      // How far the line passes beside the edge. At a vertex, an opening wins over a wall.
      const miss = Math.max(0, dx * (a.z - from.z) - dz * (a.x - from.x), dz * (b.x - from.x) - dx * (b.z - from.z));
      const rank = miss + (edge.to ? 0 : EPSILON);
      if (rank >= least) continue;
      least = rank;
      exit = edge;
    }
    if (!exit) return { x, z, polygon, wall: null };
    const before = Math.max(0, sideOf(exit.a, exit.b, from.x, from.z));
    const t = before / (before - sideOf(exit.a, exit.b, x, z));
    const at = { x: from.x + dx * t, z: from.z + dz * t };
    const next = count < MAX_CROSSINGS ? (exit.to ?? pastCorner(polygon, exit, at, dx, dz)) : null;
    if (!next) return { x: at.x, z: at.z, polygon, wall: exit };
    polygon = next;
    crossed?.(placeAt(polygon, at.x, at.z));
  }
}

/** Moves over the mesh by (dx, dz), and slides along the walls that it meets. */
export function slide(from: Place, dx: number, dz: number): Trace {
  let [x, z] = [from.x + dx, from.z + dz];
  let end = trace(from, from.polygon, x, z);
  for (let turns = 0; end.wall && turns < 3; turns++) {
    const { a, b } = end.wall;
    const [ex, ez] = [b.x - a.x, b.z - a.z];
    const along = ((x - end.x) * ex + (z - end.z) * ez) / (ex * ex + ez * ez);
    // In a corner, the second wall would send it back.
    if (along * (ex * dx + ez * dz) <= 0) break;
    [x, z] = [end.x + ex * along, end.z + ez * along];
    end = trace(end, end.polygon, x, z);
  }
  return end;
}
