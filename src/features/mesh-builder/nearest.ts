import { Triangle, Vector3 } from 'three';
import { clamp, distance, dot, lerp, subtract, type Vector } from '../../math/vector.js';
import { edgesAround, type MeshEdge, type Polygons } from './polygons.js';
import { trianglesOf } from './to-geometry.js';

const [triangle, closest] = [new Triangle(), new Vector3()];

/** The index of the item with the smallest distance, or -1. NaN distances are ignored. */
function indexOfNearest<T>(items: readonly T[], gapOf: (item: T) => number): number {
  let [best, found] = [Infinity, -1];
  items.forEach((item, index) => {
    const gap = gapOf(item);
    if (gap < best) [best, found] = [gap, index];
  });
  return found;
}

export function nearestFace(mesh: Polygons, point: Vector): number {
  const target = new Vector3().copy(point);
  return indexOfNearest(mesh.faces, (face) => {
    const corners = mesh.cornersOf(face) as Vector3[];
    return trianglesOf(mesh, face).reduce((gap, [a, b, c]) => {
      triangle.setFromPointsAndIndices(corners, a, b, c).closestPointToPoint(target, closest);
      return Math.min(gap, closest.distanceTo(target));
    }, Infinity);
  });
}

export function nearestEdge(mesh: Polygons, point: Vector): MeshEdge | null {
  const edges = mesh.faces.flatMap(edgesAround);
  const found = indexOfNearest(edges, ([from, to]) => {
    const [start, end] = [mesh.vertices[from], mesh.vertices[to]];
    const along = subtract(end, start);
    return distance(point, lerp(start, end, clamp(dot(subtract(point, start), along) / dot(along, along), 0, 1)));
  });
  return edges[found] ?? null;
}
