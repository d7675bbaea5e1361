import { boundsOf, sizeOf } from '../../../math/bounds.js';
import { longestSide } from '../../../math/vector.js';
import type { Triangles } from '../../colliders/bake.js';

/**
 * A mesh of up to `unwelded` triangles is left as it is. A larger one is welded on the finest grid that leaves at most
 * `max`.
 */
const TRIANGLES = { unwelded: 3000, max: 40_000 };
/** Cells along each side of the mesh's box. */
const GRIDS = [256, 128, 64];
/** Voxels along the longest side. The first is Rapier's default. */
const RESOLUTIONS = [64, 32, 16, 8, 4];
/** Rapier tests each triangle against each voxel in that triangle's bounding box. */
const MAX_VOXEL_TESTS = 10_000_000;

/** Merges the vertices in each cell of a grid, and keeps one of each triangle that is left. */
function weld([points, indices]: Triangles, grid: number): Triangles {
  const bounds = boundsOf(points);
  const [min, size] = [bounds.min, sizeOf(bounds)].map(({ x, y, z }) => [x, y, z]);
  const byCell = new Map<number, number>();
  const kept: number[] = [];
  const welded = indices.map((vertex) => {
    let cell = 0;
    for (let axis = 0; axis < 3; axis++)
      cell = cell * (grid + 1) + Math.round((grid * (points[vertex * 3 + axis] - min[axis])) / (size[axis] || 1));
    if (!byCell.has(cell)) byCell.set(cell, kept.push(...points.subarray(vertex * 3, vertex * 3 + 3)) / 3 - 1);
    return byCell.get(cell) as number;
  });
  const triangles = new Map<string, number[]>();
  for (let i = 0; i < welded.length; i += 3) {
    const [a, b, c] = [welded[i], welded[i + 1], welded[i + 2]];
    if (a !== b && b !== c && c !== a) triangles.set(`${a} ${b} ${c}`, [a, b, c]);
  }
  return [Float32Array.from(kept), Uint32Array.from([...triangles.values()].flat())];
}

/** Removes detail that is too fine to affect convex decomposition, whose time in Rapier grows with the square of it. */
export function coarsened(triangles: Triangles): Triangles {
  let coarse = triangles;
  if (triangles[1].length <= 3 * TRIANGLES.unwelded) return coarse;
  for (const grid of GRIDS) {
    coarse = weld(coarse, grid);
    if (coarse[1].length <= 3 * TRIANGLES.max) break;
  }
  return coarse;
}

/**
 * The finest resolution at which Rapier voxelizes the mesh in about a second. Many long, slanted triangles lower it.
 */
export function resolutionFor([points, indices]: Triangles): number {
  const side = longestSide(sizeOf(boundsOf(points)));
  const fits = (resolution: number): boolean => {
    let tests = 0;
    for (let i = 0; i < indices.length; i += 3) {
      let voxels = 1;
      for (let axis = 0; axis < 3; axis++) {
        const along = [0, 1, 2].map((corner) => points[indices[i + corner] * 3 + axis]);
        voxels *= 2 + (resolution * (Math.max(...along) - Math.min(...along))) / side;
      }
      tests += voxels;
    }
    return tests <= MAX_VOXEL_TESTS;
  };
  return RESOLUTIONS.find(fits) ?? RESOLUTIONS[RESOLUTIONS.length - 1];
}
