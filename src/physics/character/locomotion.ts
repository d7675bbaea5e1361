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
import { NO_MOVES, STANDING, type CharacterSettings, type CharacterState, type Moves } from './character-state.js';
import type { ObstacleContact } from './obstacle.js';

/** A jump still works this many seconds after running off an edge. */
const COYOTE_SECONDS = 0.1;
const MAX_FALL_SPEED = 55;
/** Tolerance for rounding, so that twelve steps of 1/60 s count as 0.2 s. */
const ROUNDING = 1e-9;
/** A platform that moves more metres than this in one step was teleported, and does not carry its rider. */
const MAX_PLATFORM_MOVE = 2;

/** A character's state after this step, if nothing blocks it. */
export interface Intent extends Pick<CharacterState, 'pace' | 'rise' | 'airTime' | 'jumpWish'> {
  /** The mean vertical speed during the step. */
  readonly climb: number;
  /** True if the step begins with a jump. */
  readonly jumps: boolean;
  readonly moves: Moves;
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
  const [before, now] = [foothold.pose, ground.element.sceneNode.world];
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
  const last = state.moves ?? NO_MOVES;
  const ongoing = last.dash && last.dash.left > ROUNDING ? last.dash : null;
  const takeOff = gravity > 0 ? Math.sqrt(2 * gravity * settings.jumpHeight) : 0;
  const wished = state.jumpWish > 0 && takeOff > 0 && !ongoing?.knockBack;
  const footed = state.airTime <= COYOTE_SECONDS;
  // An air jump is not spent where it would slow a rise, as from a spring.
  const airJumped = wished && !footed && last.airJumps < settings.airJumps && state.rise < takeOff;
  const jumps = (wished && footed) || airJumped;
  const dash = jumps ? null : ongoing;
  const hovers = dash !== null && !dash.knockBack && !dash.velocity.y && !state.grounded;
  const before = jumps ? takeOff : state.rise;
  const rise = hovers ? 0 : Math.max(-MAX_FALL_SPEED, before - gravity * dt);
  // The mean of the two speeds follows the parabola exactly, so a jump reaches `jumpHeight` at any step rate.
  const climb = gravity && !hovers ? (before + rise) / 2 : 0;
  const acceleration = (gravity && !state.grounded ? settings.airAcceleration : null) ?? settings.acceleration;
  // A dash ends at no more than running speed, so that its length does not depend on `acceleration`.
  const pace = last.dash ? approach(ZERO, steerable(state.pace), settings.speed) : steerable(state.pace);
  return {
    pace: dash
      ? steerable(dash.velocity)
      : (settings.rootPace ?? approach(pace, steerable(drive), (acceleration ?? Infinity) * dt)),
    rise,
    climb,
    airTime: climb > 0 ? Infinity : state.airTime + dt,
    jumpWish: jumps ? 0 : Math.max(0, state.jumpWish - dt),
    jumps,
    moves: {
      airJumps: last.airJumps + Number(airJumped),
      airJumped,
      cuttable: jumps ? settings.jumpCut < 1 : last.cuttable && rise > 0,
      jumpHeld: last.jumpHeld,
      dash: dash && { ...dash, left: Math.max(0, dash.left - dt) },
    },
  };
}

/** Adds what outlasts a step to the state after it. Landing gives the air jumps back. */
export function withMoves(state: CharacterState, { moves }: Intent, { facing }: CharacterState): CharacterState {
  const kept = state.grounded && moves.airJumps ? { ...moves, airJumps: 0 } : moves;
  const busy = kept.airJumps > 0 || kept.cuttable || kept.jumpHeld || kept.dash !== null;
  return busy || facing ? { ...state, ...(busy && { moves: kept }), ...(facing && { facing }) } : state;
}

export function standingOn(
  { obstacle, point }: ObstacleContact,
  centre: Vector,
  { pace, jumpWish }: Intent,
): CharacterState {
  const ground = obstacle.body;
  const foothold = { pose: ground.element.sceneNode.save().world, centre, level: point.y };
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
