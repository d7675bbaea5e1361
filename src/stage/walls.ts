import { isWithin } from '../core/elements/tree.js';
import type { Runtime } from '../core/runtime/runtime.js';
import type { Body } from '../physics/bodies/body.js';
import { PhysicsSystem } from '../physics/physics-system.js';
import { raycast } from '../physics/queries/raycast.js';
import type { WallFinder } from '../render/cameras/spring-arm.js';

/**
 * Finds what blocks a follow camera: visible bodies that forces do not move. Dynamic bodies and characters pass too
 * quickly.
 */
export function wallFinder(runtime: Runtime): WallFinder {
  return (origin, direction, maxDistance, subject) => {
    const physics = runtime.existing(PhysicsSystem);
    const isWall = ({ element, handles }: Body): boolean =>
      handles?.desc.kind !== 'dynamic' &&
      handles?.desc.kind !== 'character' &&
      element.sceneNode.visible &&
      !(subject && isWithin(subject, element) && !element.asPlane);
    return physics ? raycast(physics, origin, direction, { maxDistance, ignore: subject ?? [] }, isWall) : null;
  };
}
