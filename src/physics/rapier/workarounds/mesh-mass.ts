import type { Collider } from '@dimforge/rapier3d-compat';
import { NO_ROTATION } from '../../../math/rotation.js';
import { vec3 } from '../../../math/vector.js';
import type { ColliderShape } from '../../colliders/collider-shape.js';

/**
 * Gives a triangle mesh the centre of mass and the inertia of `box`, its bounding box in the collider's frame.
 *
 * Fault: Rapier derives inertia from volume. An open mesh may have none, so `setMass()` leaves it unable to rotate.
 */
export function setMeshMass(mesh: Collider, mass: number, box: ColliderShape): void {
  const [x, y, z] = [box.size.x, box.size.y, box.size.z].map((side) => (mass * side * side) / 12);
  mesh.setMassProperties(mass, box.position, vec3(y + z, x + z, x + y), NO_ROTATION);
}
