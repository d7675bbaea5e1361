import { distance, dot, length, scaled, subtract, vec3, type Vector } from '../../../math/vector.js';
import type { Rapier } from '../../../physics/rapier/engine.js';
import type { Collider, PhysicsWorld } from '../../../physics/rapier/world.js';
import type { Grid } from '../heights/grid.js';
import { castAtGrid, worldNormalOf } from '../heights/world-queries.js';

/** Rapier's `FeatureType.Face`. */
const FACE = 2;

/** Fault: Rapier misses about half of the vertical rays that run down a line between two cells, so the grid casts them. */
function castRaysAtGrid(collider: Collider, grid: Grid, scale: Vector): void {
  collider.castRayAndGetNormal = ({ origin, dir }, maxTime) => {
    const frame = { position: collider.translation(), rotation: collider.rotation(), scale };
    const hit = castAtGrid(grid, frame, origin, dir, { limit: maxTime, twoSided: true });
    if (!hit) return null;
    const normal = worldNormalOf(grid, frame, hit.triangle);
    return {
      timeOfImpact: hit.distance,
      normal: scaled(normal, dot(normal, dir) > 0 ? -1 : 1),
      featureType: FACE,
      featureId: hit.triangle,
    };
  };
  collider.castRay = (...parts) => collider.castRayAndGetNormal(...parts)?.timeOfImpact ?? -1;
}

/** Fault: Rapier walks a shape cast to its full length, even past the edge. With no limit that takes half a minute. */
function endCastsPastEdge(collider: Collider, reach: number): void {
  const castShape = collider.castShape.bind(collider);
  collider.castShape = (own, shape, position, rotation, velocity, gap, maxTime, stop) => {
    const toLeave = (distance(position, collider.translation()) + reach) / length(subtract(velocity, own));
    return castShape(own, shape, position, rotation, velocity, gap, Math.min(maxTime, toLeave), stop);
  };
}

/** A grid as one of Rapier's height fields, for the world that answers queries. */
export function createQueryCollider(rapier: Rapier, world: PhysicsWorld['raw'], grid: Grid, scale: Vector): Collider {
  const { columns, rows, width, depth } = grid;
  const byColumn = new Float32Array(grid.heights.length);
  for (let column = 0, at = 0; column <= columns; column++)
    for (let row = 0; row <= rows; row++) byColumn[at++] = grid.at(column, row);
  const size = vec3(width * scale.x, scale.y, depth * scale.z);
  const collider = world.createCollider(rapier.ColliderDesc.heightfield(rows, columns, byColumn, size));
  castRaysAtGrid(collider, grid, scale);
  endCastsPastEdge(collider, length(vec3(size.x, size.y * Math.max(grid.highest, -grid.lowest), size.z)));
  return collider;
}
