import type { Compound } from '@dimforge/rapier3d-compat';
import type { PhysicsWorld } from './world.js';

/** In the collider's own frame. */
export interface Triangles {
  readonly vertices: Float32Array;
  readonly indices?: Uint32Array | null;
}

/** The triangles that Rapier has for a hull, a mesh or convex parts, for drawing. A primitive has none. */
export function trianglesOf(world: PhysicsWorld, handle: number): Triangles[] {
  const collider = world.geometryOf(handle);
  const shape = collider.shape as Partial<Compound & Triangles>;
  if (shape.shapes) return shape.shapes as unknown as Triangles[];
  return shape.vertices ? [{ vertices: collider.vertices(), indices: collider.indices() }] : [];
}
