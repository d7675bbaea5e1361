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
const MAX_FALL_SPEED = 55;
/** A platform that moves more metres than this in one step was teleported, and does not carry its rider. */
const MAX_PLATFORM_MOVE = 2;

/** A character's state after this step, if nothing blocks it. */
interface Intent extends Pick<CharacterState, 'pace' | 'rise' | 'airTime' | 'jumpWish'> {
  /** The mean vertical speed during the step. */
  readonly climb: number;
}

/** How far a character's platform has carried it in one step. */
interface PlatformMotion {
  readonly shift: Vector;
  /** Degrees about Y. */
  readonly turn: number;
}

const NO_MOTION: PlatformMotion = { shift: ZERO, turn: 0 };

export function platformMotionOf({ ground, foothold }: CharacterState, position: Vector): PlatformMotion {
  if (!ground?.handles || !foothold || distance(position, foothold.centre) > MAX_PLATFORM_MOVE) return NO_MOTION;
  const [before, now] = [foothold.pose, ground.element.node.world];
  const turned = combine(now.rotation, inverse(before.rotation));
  const still = equal(now.rotation, before.rotation);
  const foot = { ...position, y: foothold.level };
  const shift = still ? subtract(now.position, before.position) : subtract(toWorld(now, toLocal(before, foot)), foot);
  if (length(shift) > MAX_PLATFORM_MOVE) return NO_MOTION;
  const forward = rotate(FORWARD, turned);
  return { shift, turn: still ? 0 : atan2(forward.x, forward.z) };
}

/** @param gravity - Downward acceleration in m/s², or 0 for a character that flies. */
export function intentOf(
  state: CharacterState,
  drive: Vector,
  settings: CharacterSettings,
  gravity: number,
  dt: number,
): Intent {
  const steerable = (velocity: Vector): Vector => (gravity ? flattened(velocity, UP) : velocity);
  const jumps = state.jumpWish > 0 && state.airTime <= COYOTE_SECONDS && gravity > 0 && settings.jumpHeight > 0;
  const before = jumps ? Math.sqrt(2 * gravity * settings.jumpHeight) : state.rise;
  const rise = Math.max(-MAX_FALL_SPEED, before - gravity * dt);
  // The mean of the two speeds follows the parabola exactly, so a jump reaches `jumpHeight` at any step rate.
  const climb = gravity ? (before + rise) / 2 : 0;
  return {
    pace:
      settings.rootPace ?? approach(steerable(state.pace), steerable(drive), (settings.acceleration ?? Infinity) * dt),
    rise,
    climb,
    airTime: climb > 0 ? Infinity : state.airTime + dt,
    jumpWish: jumps ? 0 : Math.max(0, state.jumpWish - dt),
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

/** The state of a character in the air. It keeps the platform's velocity, `carried`, until a wall cancels it. */
export function airborne(
  last: CharacterState,
  intent: Intent,
  carried: Vector,
  contacts: Iterable<ObstacleContact>,
): CharacterState {
  const { pace, rise, airTime, jumpWish } = intent;
  let drift = add(last.drift, flattened(carried, UP));
  for (const { normal } of last.grounded ? [] : contacts) {
    const wall = normalized(flattened(normal, UP));
    if (dot(drift, wall) < 0) drift = flattened(drift, wall);
  }
  return { ...STANDING, pace, jumpWish, drift, airTime, rise: rise + Math.max(0, carried.y) };
}
