import { ONE, addScaled, dot, length, scaled, vec3, type Vector } from '../../../math/vector.js';
import type { BodyHandles } from '../../bodies/body.js';
import { groupsCollide } from '../collision-groups.js';
import type { PhysicsWorld } from '../world.js';

/** Metres a step toward a surface. A slower body sinks in by less than 3 mm more. */
const HARD_HIT = 0.5;
/** Metres. A deeper overlap is not one that CCD made. */
const MAX_OVERLAP = 0.01;

/**
 * Fault: Rapier's CCD stops a ball 5 mm inside what it hits, and a contact that overlaps is soft. So the ball sinks on
 * in the next step, by 9 cm at 900 m/s, and can come out behind a thin wall. A contact with a gap is rigid.
 *
 * @param reach - The radius of a sphere about the body that holds it.
 * @returns The move that leaves the body `gap` away from the fixed surfaces that it is about to hit hard, or null.
 */
export function wayOutOfHit(
  world: PhysicsWorld,
  handles: BodyHandles,
  travel: Vector,
  reach: number,
  gap: number,
): Vector | null {
  if (length(travel) < HARD_HIT) return null;
  const near = world.collidersNear(world.rigidOf(handles).translation(), scaled(ONE, reach + gap));
  const move = vec3();
  for (const handle of near.map((collider) => collider.handle).sort((a, b) => a - b)) {
    const desc = world.bodyOf(handle)?.handles?.desc;
    if (desc?.kind !== 'fixed' || desc.sensor) continue;
    const other = world.geometryOf(handle);
    for (const own of handles.colliders.map((each) => world.colliderOf(each))) {
      if (!groupsCollide(own.collisionGroups(), other.collisionGroups())) continue;
      const contact = other.contactShape(own.shape, own.translation(), own.rotation(), 0);
      if (!contact || contact.distance < -MAX_OVERLAP || dot(travel, contact.normal1) > -HARD_HIT) continue;
      addScaled(move, contact.normal1, Math.max(0, gap - contact.distance - dot(move, contact.normal1)), move);
    }
  }
  return length(move) ? move : null;
}
