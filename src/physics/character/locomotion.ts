import { toLocal, toWorld } from '../../math/pose.js';
import { combine, inverse, rotate } from '../../math/rotation.js';
import { atan2 } from '../../math/trig.js';
import {
  FORWARD,
  UP,
  ZERO,
  add,
  approach,
  distance,
  dot,
  equal,
  flattened,
  length,
  normalized,
  subtract,
  type Vector,
} from '../../math/vector.js';
import { STANDING, type CharacterSettings, type CharacterState } from './character-state.js';
import type { ObstacleContact } from './obstacle.js';

/** A jump still works this many seconds after running off an edge. */
const COYOTE_SECONDS = 0.1;
const FASTEST_FALL = 55;
/** What moves by more metres than this in one step was put there, and takes no rider along. */
const LONGEST_RIDE = 2;

/** What a character's stride will be after this step, if nothing is in its way. */
interface Intent extends Pick<CharacterState, 'pace' | 'rise' | 'airTime' | 'jumpWish'> {
  /** Its mean speed along +Y during the step. */
  readonly climb: number;
}

/** How far what a character stands on has taken it in one step. */
interface Ride {
  readonly shift: Vector;
  /** Degrees about Y. */
  readonly turn: number;
}

const NO_RIDE: Ride = { shift: ZERO, turn: 0 };

export function rideOf({ ground, foothold }: CharacterState, position: Vector): Ride {
  if (!ground?.handles || !foothold || distance(position, foothold.centre) > LONGEST_RIDE) return NO_RIDE;
  const [before, now] = [foothold.pose, ground.element.node.world];
  const turned = combine(now.rotation, inverse(before.rotation));
  const still = equal(now.rotation, before.rotation);
  const foot = { ...position, y: foothold.level };
  const shift = still ? subtract(now.position, before.position) : subtract(toWorld(now, toLocal(before, foot)), foot);
  if (length(shift) > LONGEST_RIDE) return NO_RIDE;
  const nose = rotate(FORWARD, turned);
  return { shift, turn: still ? 0 : atan2(nose.x, nose.z) };
}

/** @param pull - Metres a second squared toward −Y; 0 for a character that flies. */
export function intentOf(
  stride: CharacterState,
  drive: Vector,
  gait: CharacterSettings,
  pull: number,
  dt: number,
): Intent {
  const steerable = (velocity: Vector): Vector => (pull ? flattened(velocity, UP) : velocity);
  const jumps = stride.jumpWish > 0 && stride.airTime <= COYOTE_SECONDS && pull > 0 && gait.jumpHeight > 0;
  const before = jumps ? Math.sqrt(2 * pull * gait.jumpHeight) : stride.rise;
  const rise = Math.max(-FASTEST_FALL, before - pull * dt);
  // The mean of the two speeds follows the parabola exactly, so a jump is as high as it says at any rate.
  const climb = pull ? (before + rise) / 2 : 0;
  return {
    pace: gait.rootPace ?? approach(steerable(stride.pace), steerable(drive), (gait.acceleration ?? Infinity) * dt),
    rise,
    climb,
    airTime: climb > 0 ? Infinity : stride.airTime + dt,
    jumpWish: jumps ? 0 : Math.max(0, stride.jumpWish - dt),
  };
}

export function standingOn(
  { obstacle, point }: ObstacleContact,
  centre: Vector,
  { pace, jumpWish }: Intent,
): CharacterState {
  const ground = obstacle.body;
  const foothold = { pose: ground.element.node.save().world, centre, level: point.y };
  return { ...STANDING, pace, jumpWish, grounded: true, ground, foothold, airTime: 0 };
}

/** It leaves a platform with the velocity that it was `carried` at, until a wall takes that away. */
export function airborne(
  last: CharacterState,
  intent: Intent,
  carried: Vector,
  touches: Iterable<ObstacleContact>,
): CharacterState {
  const { pace, rise, airTime, jumpWish } = intent;
  let drift = add(last.drift, flattened(carried, UP));
  for (const { normal } of last.grounded ? [] : touches) {
    const wall = normalized(flattened(normal, UP));
    if (dot(drift, wall) < 0) drift = flattened(drift, wall);
  }
  return { ...STANDING, pace, jumpWish, drift, airTime, rise: rise + Math.max(0, carried.y) };
}
