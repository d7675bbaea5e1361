import type { Collider } from '@dimforge/rapier3d-compat';
import { NO_ROTATION } from '../../math/rotation.js';
import { ZERO, addScaled, distance, dot, length, scaled, subtract, type Vector } from '../../math/vector.js';
import { bySerial, type Body } from '../bodies/body.js';
import { castThrough, collectBodies, type BodyHit, type Hit } from './workarounds/unindexed-queries.js';
import type { PhysicsWorld } from './world.js';

/** Below this cosine between the path and the surface's normal, a hit is a graze, whose distance cannot be refined. */
const GRAZE = 0.05;

/** As `castRay`, for a ball. Each distance is that of the ball's centre. */
export function castBall(
  world: PhysicsWorld,
  origin: Vector,
  direction: Vector,
  radius: number,
  maxDistance: number,
  accepts: (body: Body) => boolean,
): BodyHit[] {
  const ball = new world.rapier.Ball(radius);
  // Rapier's own point and normal come from a search that is centimetres off over a large box. A projection is exact.
  const hitOn = (collider: Collider, travelled: number): Hit => {
    const centre = addScaled(origin, direction, travelled);
    const away = subtract(centre, collider.projectPoint(centre, true)?.point ?? centre);
    const gap = length(away);
    const normal = gap ? scaled(away, 1 / gap) : scaled(direction, -1);
    const approach = -dot(normal, direction);
    const rest = approach > GRAZE ? (gap - radius) / approach : 0;
    return { normal, distance: Math.min(Math.max(0, travelled + rest), maxDistance) };
  };
  return castThrough(
    world,
    accepts,
    (filter) => {
      const none = undefined;
      const path = [origin, NO_ROTATION, direction, ball, 0, maxDistance, true] as const;
      const hit = world.raw.castShape(...path, none, none, none, none, filter);
      return hit && [hit.collider, hitOn(hit.collider, hit.time_of_impact)];
    },
    (collider) => {
      const hit = collider.castShape(ZERO, ball, origin, NO_ROTATION, direction, 0, maxDistance, true);
      return hit && hitOn(collider, hit.time_of_impact);
    },
  );
}

/**
 * The accepted bodies with any part in a ball. They are ordered by their nearest point, then by their centre, and then
 * as they were added.
 */
export function overlapBall(
  world: PhysicsWorld,
  centre: Vector,
  radius: number,
  accepts: (body: Body) => boolean,
): Body[] {
  const gaps = new Map<Body, number>();
  // The test never passes, so that every collider of a body is measured.
  collectBodies(world, centre, radius, new Set(), (collider, body) => {
    const nearest = accepts(body) && world.geometryOf(collider).projectPoint(centre, true);
    const gap = nearest ? distance(nearest.point, centre) : Infinity;
    if (gap <= (gaps.get(body) ?? radius)) gaps.set(body, gap);
    return false;
  });
  const toCentre = (body: Body): number => distance(body.node.world.position, centre);
  return [...gaps]
    .sort(([a, toA], [b, toB]) => toA - toB || toCentre(a) - toCentre(b) || bySerial(a, b))
    .map(([body]) => body);
}
