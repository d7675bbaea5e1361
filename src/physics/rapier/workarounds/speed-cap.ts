import type { World } from '@dimforge/rapier3d-compat';
import { ZERO } from '../../../math/vector.js';
import type { Rapier } from '../engine.js';

/** Metres a second. */
export const MAX_SPEED = 10_000;

const RAPIER_MAX_SPEED = 400;
/** Where that number is in a snapshot, in bytes. */
const OFFSET = 56;

/**
 * Lets a world's bodies reach `MAX_SPEED`.
 *
 * Fault: Rapier caps speeds at 400 m/s, and its JavaScript API cannot change that. `lengthUnit` would scale the cap,
 * but also the speeds at which bodies sleep and overlaps resolve. A snapshot holds the parameter, so it is set there.
 */
export function raiseSpeedCap(rapier: Rapier, world: World): void {
  const empty = new rapier.World(ZERO);
  const bytes = empty.takeSnapshot();
  empty.free();
  const view = new DataView(bytes.buffer, bytes.byteOffset);
  if (view.getFloat32(OFFSET, true) !== RAPIER_MAX_SPEED) throw new Error("Rapier's speed cap has moved.");
  view.setFloat32(OFFSET, MAX_SPEED, true);
  const donor = rapier.World.restoreSnapshot(bytes);
  [world.integrationParameters, donor.integrationParameters] = [
    donor.integrationParameters,
    world.integrationParameters,
  ];
  donor.free();
}
