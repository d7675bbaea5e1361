import { ONE, scaled } from '../../../math/vector.js';
import type { Body } from '../../bodies/body.js';
import { reachOf } from '../../colliders/collider-shape.js';
import type { PhysicsWorld } from '../world.js';

/** Metres. A resting contact never overlaps this deeply. */
const DEEP_OVERLAP = 0.02;

/**
 * Wakes the bodies that sleep inside a new or teleported fixed or kinematic body. Call before the step that indexes it.
 *
 * Fault: Rapier never solves a contact that begins between a fixed body and a sleeping one, even after that body wakes.
 */
export function wakeOverlapping(world: PhysicsWorld, { handles }: Body): void {
  if (!handles || handles.desc.sensor || (handles.desc.kind !== 'fixed' && handles.desc.kind !== 'kinematic')) return;
  handles.colliders.forEach((handle, i) => {
    const own = world.colliderOf(handle);
    const reach = scaled(ONE, reachOf(handles.desc.shapes[i]));
    for (const other of world.collidersNear(own.translation(), reach)) {
      const body = world.bodyOf(other.handle);
      if (body?.handles && body.sleeping && (own.contactCollider(other, 0)?.distance ?? 0) < -DEEP_OVERLAP)
        world.rigidOf(body.handles).wakeUp();
    }
  });
}
