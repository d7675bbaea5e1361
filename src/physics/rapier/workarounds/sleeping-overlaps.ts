import { ONE, scaled } from '../../../math/vector.js';
import type { Body } from '../../bodies/body.js';
import { reachOf } from '../../colliders/collider-shape.js';
import type { PhysicsWorld } from '../world.js';

/** Metres of overlap that no resting contact has. */
const WEDGED = 0.02;

/**
 * Before the step that indexes a new or teleported body: wakes those that sleep inside it. Rapier never solves a contact
 * that begins between a fixed body and a sleeping one, even after it has woken.
 */
export function wakeWedged(world: PhysicsWorld, { handles }: Body): void {
  if (!handles || handles.desc.sensor || (handles.desc.kind !== 'fixed' && handles.desc.kind !== 'kinematic')) return;
  handles.colliders.forEach((handle, i) => {
    const own = world.raw.getCollider(handle);
    const reach = scaled(ONE, reachOf(handles.desc.shapes[i]));
    for (const other of world.collidersNear(own.translation(), reach)) {
      const body = world.bodyOf(other.handle);
      if (body?.handles && body.sleeping && (own.contactCollider(other, 0)?.distance ?? 0) < -WEDGED)
        world.rigidOf(body.handles).wakeUp();
    }
  });
}
