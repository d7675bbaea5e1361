import { BufferGeometry, Float32BufferAttribute } from 'three';
import { addScaled, cross, normalized, RIGHT, scaled, UP, type Point, type Vector } from '../../math/vector.js';
import type { Curve } from './curve.js';
import { rightOf } from './route.js';

/** What is beside a road's top, in metres outward and downward. */
export interface Edge {
  readonly out: number;
  readonly down: number;
}

/**
 * A road as a strip, level from side to side, with an edge sloping down from each side and from each open end.
 * @param tile - The metres across and along for each repeat of a texture.
 * @param lift - Metres to raise it by.
 */
export function roadGeometry(curve: Curve, width: number, edge: Edge, tile: Point, lift = 0): BufferGeometry {
  const { points, distances, closed, length } = curve;
  const [positions, normals, uvs, indices]: number[][] = [[], [], [], []];
  // A closed road has a whole number of repeats, so that its ends match.
  const along = closed ? length / Math.max(1, Math.round(length / tile.y)) : tile.y;
  let right = scaled(RIGHT, -1);
  const addRow = (middle: Vector, tangent: Vector, metres: number, lowered: boolean): void => {
    if (tangent.x || tangent.z) right = rightOf(tangent);
    const normal = normalized(cross(right, tangent));
    const first = positions.length / 3;
    for (const side of [-2, -1, 1, 2]) {
      const outer = Math.abs(side) > 1;
      const aside = Math.sign(side) * (width / 2 + (outer ? edge.out : 0));
      const { x, y, z } = addScaled(addScaled(middle, right, aside), UP, lift - (outer || lowered ? edge.down : 0));
      positions.push(x, y, z);
      normals.push(normal.x, normal.y, normal.z);
      uvs.push(side < 0 ? 0 : width / tile.x, metres / along);
    }
    for (let at = first; first && at < first + 3; at++) indices.push(at - 4, at - 3, at, at - 3, at + 1, at);
  };
  const last = points.length - 1;
  const addEnd = (vertex: number, way: number): void => {
    const tangent = curve.tangentOf(vertex);
    if (!closed) addRow(addScaled(points[vertex], tangent, way * edge.out), tangent, distances[vertex], true);
  };
  addEnd(0, -1);
  points.forEach((point, i) => addRow(point, curve.tangentOf(i), distances[i], false));
  addEnd(last, 1);
  return new BufferGeometry()
    .setIndex(indices)
    .setAttribute('position', new Float32BufferAttribute(positions, 3))
    .setAttribute('normal', new Float32BufferAttribute(normals, 3))
    .setAttribute('uv', new Float32BufferAttribute(uvs, 2));
}
