import { centreOf, emptyBounds, enclose, sizeOf } from '../../../math/bounds.js';
import { ONE, add, clamp, dot, length, longestSide, set, vec3, type Vector } from '../../../math/vector.js';
import type { PlainMesh } from '../shard.js';
import { DisjointSets } from './disjoint-sets.js';
import { areaOf, areaVectorOf, edgeKey, meanOf, type Corner, type Edge, type Polygon } from './polygon.js';

/** The meshes of one node, welded together. */
export interface Surface {
  readonly polygons: readonly Polygon[];
  /** The number of corner ids in use; every id is below it. */
  readonly corners: number;
}

/**
 * The number of welding cells along a node's longest side. A cell's three coordinates must pack into one exact integer.
 */
const GRID = { finest: 200_000, coarsest: 8 };
/** About how many triangles welding leaves in a square whose side is the grid's step. */
const TRIANGLES_PER_SQUARE = 3;
/**
 * A shell is a solid if its holes are less than this fraction of its area, as in a crate with no bottom. Otherwise it
 * is a sheet.
 */
const MAX_OPEN_AREA = 0.4;

export function vertexOf({ position }: PlainMesh, index: number, out = vec3()): Vector {
  return set(out, position[index * 3], position[index * 3 + 1], position[index * 3 + 2]);
}

/** Calls `visit` with the vertices of each triangle, unless one of them is not a finite number. */
function forEachTriangle(
  meshes: readonly PlainMesh[],
  visit: (points: readonly Vector[], mesh: PlainMesh, start: number) => void,
): void {
  const points = [vec3(), vec3(), vec3()];
  for (const mesh of meshes) {
    for (let start = 0; start + 2 < mesh.indices.length; start += 3) {
      let sum = 0;
      for (let i = 0; i < 3; i++) sum += dot(vertexOf(mesh, mesh.indices[start + i], points[i]), ONE);
      if (Number.isFinite(sum)) visit(points, mesh, start);
    }
  }
}

/**
 * The grid step, in metres, that leaves about `triangles` triangles in these meshes. It is 0 if they are already within
 * that.
 */
export function stepFor(meshes: readonly PlainMesh[], triangles: number): number {
  if (meshes.reduce((sum, { indices }) => sum + indices.length / 3, 0) <= triangles) return 0;
  let area = 0;
  forEachTriangle(meshes, (points) => (area += length(areaVectorOf(points))));
  return Math.sqrt((TRIANGLES_PER_SQUARE * area) / triangles);
}

/** Merges the vertices in each cube of a grid. A `step` that is larger than the triangles simplifies the meshes. */
export function weld(meshes: readonly PlainMesh[], step: number): Surface {
  const bounds = emptyBounds();
  forEachTriangle(meshes, (points) => points.forEach((point) => enclose(bounds, point)));
  const [centre, side] = [centreOf(bounds), longestSide(sizeOf(bounds))];
  const cube = clamp(step, side / GRID.finest, side / GRID.coarsest);
  const welded = new Map<number, Corner>();
  const cornerAt = ({ x, y, z }: Vector): Corner => {
    const row = Math.round((x - centre.x) / cube) * (GRID.finest + 1) + Math.round((y - centre.y) / cube);
    const key = row * (GRID.finest + 1) + Math.round((z - centre.z) / cube);
    let corner = welded.get(key);
    if (!corner) welded.set(key, (corner = { x, y, z, id: welded.size }));
    return corner;
  };
  const polygons: Polygon[] = [];
  forEachTriangle(meshes, (points, mesh, start) => {
    const corners = points.map(cornerAt);
    if (corners[0] === corners[1] || corners[1] === corners[2] || corners[2] === corners[0]) return;
    // A triangle whose corners lie on one line is not drawn, but still joins its neighbours.
    polygons.push({ corners, mesh: length(areaVectorOf(corners)) ? mesh : null, start, solid: true });
  });
  return { polygons, corners: welded.size };
}

/** The boundary edges: those with no opposite half-edge in another triangle. */
function openEdgesOf(polygons: readonly Polygon[]): Edge[] {
  const unmatched = new Map<number, Edge[]>();
  for (const { corners } of polygons) {
    corners.forEach((from, i) => {
      const to = corners[(i + 1) % corners.length];
      const key = edgeKey(from, to);
      const edges = unmatched.get(key);
      if (!edges) unmatched.set(key, [[from, to]]);
      else if (edges[0][0] === from) edges.push([from, to]);
      else if (edges.pop() && !edges.length) unmatched.delete(key);
    });
  }
  return [...unmatched.values()].flat();
}

/** A fan that closes a hole. Where the rim is concave its triangles overlap with opposite signs, which cancel in a cap. */
function lidOf(rim: readonly Edge[], id: number): Polygon[] {
  const { x, y, z } = meanOf(rim.map(([from]) => from));
  const middle = { x, y, z, id };
  return rim.map(([from, to]) => ({ corners: [to, from, middle], mesh: null, start: 0, solid: true }));
}

/** The area of the hole that a lid closes. It is 0 for a crack, such as a T-junction leaves. */
function openingOf(lid: readonly Polygon[]): number {
  return length(lid.reduce((sum, { corners }) => add(sum, areaVectorOf(corners), sum), vec3()));
}

/** Puts lids on the holes of each shell that is nearly closed, and marks the other shells as sheets. */
export function closed(welded: Surface): Surface {
  const open = openEdgesOf(welded.polygons);
  if (!open.length) return welded;
  let { corners } = welded;
  const [shells, rims] = [new DisjointSets(corners), new DisjointSets(corners)];
  for (const polygon of welded.polygons) for (const { id } of polygon.corners) shells.join(polygon.corners[0].id, id);
  for (const [from, to] of open) rims.join(from.id, to.id);
  const rimsByShell = shells.group(rims.group(open, ([from]) => from.id).values(), ([[from]]) => from.id);
  const polygons = [...shells.group(welded.polygons, (polygon) => polygon.corners[0].id)].flatMap(([shell, own]) => {
    const lids = (rimsByShell.get(shell) ?? []).map((rim) => lidOf(rim, corners++));
    const solid = lids.reduce((sum, lid) => sum + openingOf(lid), 0) < MAX_OPEN_AREA * areaOf(own);
    return solid ? own.concat(lids.flat()) : own.map((polygon) => ({ ...polygon, solid }));
  });
  return { polygons, corners };
}
