import type { Pose } from '../../math/pose.js';
import { ZERO, type Vector } from '../../math/vector.js';
import type { Body } from '../bodies/body.js';

/** How a character moves. */
export interface CharacterSettings {
  readonly jumpHeight: number;
  readonly airJumps: number;
  readonly jumpCut: number;
  readonly speed: number;
  readonly stepHeight: number;
  readonly maxSlope: number;
  readonly acceleration: number | null;
  readonly airAcceleration: number | null;
  readonly strength: number;
  readonly weight: number;
  /** The velocity from a clip's root motion in this step. It replaces the driven velocity. */
  readonly rootPace: Vector | null;
}

/** A dash or a knock-back. */
export interface Dash {
  readonly velocity: Vector;
  /** Seconds that remain. It is 0 after the last step of the dash, whose events still see it. */
  readonly left: number;
  readonly knockBack: boolean;
}

/** The moves beyond a walk and a plain jump that a character is making. */
export interface Moves {
  /** Air jumps made since it last stood. */
  readonly airJumps: number;
  /** True if the last step began with an air jump. */
  readonly airJumped: boolean;
  /** True while it rises from a jump that can still be cut. */
  readonly cuttable: boolean;
  /** True from a player's press of `jump` until its release. */
  readonly jumpHeld: boolean;
  readonly dash: Dash | null;
}

export const NO_MOVES: Moves = { airJumps: 0, airJumped: false, cuttable: false, jumpHeld: false, dash: null };

/** A character's state between steps. The keys are hashed and saved. */
export interface CharacterState {
  /** Vertical speed from jumping and falling. */
  readonly rise: number;
  /** The current walking velocity, which accelerates toward the driven velocity. */
  readonly pace: Vector;
  /** Horizontal velocity from a platform or a throw. It lasts until the character lands. */
  readonly drift: Vector;
  readonly grounded: boolean;
  readonly ground: Body | null;
  /** As of the last step: the ground's pose, the character's centre, and the height of their contact. */
  readonly foothold: { readonly pose: Pose; readonly centre: Vector; readonly level: number } | null;
  /** Seconds since the character could last jump. */
  readonly airTime: number;
  /** Seconds left in the jump buffer. */
  readonly jumpWish: number;
  /** Absent while it makes none. */
  readonly moves?: Moves;
  /** The way that a character faces which is mirrored and not turned. Only a dash reads it, and it is not hashed. */
  readonly facing?: Vector;
}

/** Metres by which a character's collider is thinner than the character, so Rapier does not push what it leans on. */
export const SKIN = 0.01;

export const STANDING: CharacterState = {
  rise: 0,
  pace: ZERO,
  drift: ZERO,
  grounded: false,
  ground: null,
  foothold: null,
  airTime: Infinity,
  jumpWish: 0,
};

/** The part of a character's state that `hash()` covers. */
export function digestOfStride({ facing, ...stride }: CharacterState): unknown {
  return { ...stride, ground: stride.ground?.element };
}

/** Whether a character is in a dash that is not a knock-back. */
export function isDashing({ moves }: CharacterState): boolean {
  return moves?.dash?.knockBack === false;
}
