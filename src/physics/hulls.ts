import type * as Engine from '@dimforge/rapier3d-compat';
import type { Triangles } from './bake.js';

/** One hull around a whole model, or several that keep its hollows. */
export type HullKind = 'hull' | 'convex-parts';

/** A convex solid, in its model's space. */
export interface Hull {
  readonly points: Float32Array;
  readonly indices: Uint32Array;
}

type Builders = Pick<typeof Engine, 'ColliderDesc' | 'World'>;

/** Rapier works a hull out only as it makes a collider. */
function wrap({ ColliderDesc, World }: Builders, points: Float32Array): Hull[] {
  const world = new World({ x: 0, y: 0, z: 0 });
  try {
    const collider = world.createCollider(ColliderDesc.convexHull(points) as Engine.ColliderDesc);
    return [{ points: collider.vertices(), indices: collider.indices() as Uint32Array }];
  } catch {
    // The points lie on one line.
    return [];
  } finally {
    world.free();
  }
}

/** Convex parts take most of a second. Triangles that enclose nothing may give none. */
export function hullsOf(rapier: Builders, kind: HullKind, triangles: Triangles): Hull[] {
  if (kind === 'hull') return wrap(rapier, triangles[0]);
  const parts = rapier.ColliderDesc.convexDecomposition(...triangles)?.shape as Engine.Compound | undefined;
  return ((parts?.shapes ?? []) as Engine.ConvexPolyhedron[]).map(({ vertices, indices }) => ({
    points: vertices,
    indices: indices as Uint32Array,
  }));
}
