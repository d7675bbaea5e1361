import type { Triangles } from '../../colliders/bake.js';
import { SMOOTH } from './field.js';

export interface Smoothness {
  /** Four numbers for each triangle: its unit normal, and its plane's distance from the origin. */
  readonly planes: Float32Array;
  /** For each triangle, how many of its edges have a neighbour that is wound the same way and faces about the same way. */
  readonly joins: Uint8Array;
}

/** Edges are matched by where their ends are, since files repeat a corner for each normal and texture coordinate. */
export function smoothnessOf([points, indices]: Triangles): Smoothness {
  const joins = new Uint8Array(indices.length / 3);
  const planes = new Float32Array(4 * joins.length);
  const open = new Map<number, number>();
  const at = (corner: number, axis: number): number => points[indices[corner] * 3 + (axis % 3)];
  const keyOf = (corner: number): number => at(corner, 0) + at(corner, 1) * Math.LN10 + at(corner, 2) * Math.E;
  joins.forEach((_, own) => {
    const first = 3 * own;
    const side = (corner: number, axis: number): number => at(first + corner, axis) - at(first, axis);
    const [x, y, z] = [1, 2, 3].map((axis) => side(1, axis) * side(2, axis + 1) - side(1, axis + 1) * side(2, axis));
    const area = Math.sqrt(x * x + y * y + z * z);
    planes.set(
      [x / area, y / area, z / area, (x * at(first, 0) + y * at(first, 1) + z * at(first, 2)) / area],
      4 * own,
    );
    for (let i = 0; i < 3; i++) {
      const [from, to] = [keyOf(first + i), keyOf(first + ((i + 1) % 3))];
      const other = open.get(to + from * Math.PI) ?? -1;
      if (!open.delete(to + from * Math.PI)) open.set(from + to * Math.PI, own);
      else if (x * planes[4 * other] + y * planes[4 * other + 1] + z * planes[4 * other + 2] > SMOOTH * area) {
        joins[own]++;
        joins[other]++;
      }
    }
  });
  return { planes, joins };
}
