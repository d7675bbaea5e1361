import type { Pose } from '../../math/pose.js';
import { ZERO, type Vector } from '../../math/vector.js';
import type { Body } from '../bodies/body.js';

/** How a character moves. */
export interface CharacterSettings {
  readonly jumpHeight: number;
  readonly stepHeight: number;
  readonly maxSlope: number;
  readonly acceleration: number | null;
  readonly strength: number;
  readonly weight: number;
  /** The velocity from a clip's root motion in this step. It replaces the driven velocity. */
  readonly rootPace: Vector | null;
}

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
