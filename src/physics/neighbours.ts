import { ONE, scaled } from '../math/vector.js';
import { bySerial, type Body } from './body.js';
import { reachOf } from './solids.js';

/** Metres between two colliders that still count as touching. */
const TOUCHING = 0.02;

/** The bodies that touch one, in the order that they joined. Fixed ones count, which have no contacts with each other. */
export function neighboursOf(body: Body): Body[] {
  const { built } = body;
  const world = body.physics?.world;
  if (!built || !world) return [];
  const found = new Set<Body>();
  built.colliders.forEach((handle, i) => {
    const own = world.raw.getCollider(handle);
    const near = [...world.unindexed].flatMap((other) => other.built?.colliders ?? []);
    const reach = scaled(ONE, reachOf(built.plan.solids[i]) + TOUCHING);
    world.raw.collidersWithAabbIntersectingAabb(own.translation(), reach, (other) => near.push(other.handle) > 0);
    for (const other of near) {
      const owner = world.bodyOf(other);
      if (!owner || owner === body || found.has(owner)) continue;
      if (own.contactCollider(world.raw.getCollider(other), TOUCHING)) found.add(owner);
    }
  });
  return [...found].sort(bySerial);
}
