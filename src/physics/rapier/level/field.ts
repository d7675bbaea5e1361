import type { Collider, World } from '@dimforge/rapier3d-compat';
import type { Vector } from '../../../math/vector.js';
import type { Rapier } from '../engine.js';
import type { TriangleTree } from './triangle-tree.js';

/** The least cosine between the normals of two triangles of a smooth surface: 25°. */
export const SMOOTH = 0.9;

/**
 * A chunk is the triangles of one kind in a small branch: the smooth ones as seen from their front, the same from their
 * back, or the rough ones, which are at a crease or a rim. It is named by a negative number, as no triangle is.
 */
export const [FRONT, BACK, ROUGH] = [0, 1, 2];
export const kindOf = (chunk: number): number => ~chunk % 3;

/** Finds a mesh's triangles, in its own space. */
export type TriangleIndex = Pick<TriangleTree, 'sweep' | 'cornersOf' | 'chunksOf' | 'trianglesOf'>;

/** A fixed mesh that is a height field, and so needs no tree to find its triangles. */
export interface Field extends TriangleIndex {
  /** Adds the whole of it to the world that answers queries. */
  createCollider(rapier: Rapier, world: World, scale: Vector): Collider;
  /** Its triangles for `debug` to draw, made coarser if there are very many. */
  outline(): { points: Float32Array; indices: Uint32Array };
}
