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
  /** The velocity that a clip's root motion gives it in this step, in place of the one that it is driven at. */
  readonly rootPace: Vector | null;
}

/** What a character remembers between steps. */
export interface CharacterState {
  /** Its own speed along +Y, from jumping and falling. */
  readonly rise: number;
  /** The velocity that it has reached of the one that it is driven at. */
  readonly pace: Vector;
  /** Sideways velocity from a platform or a throw, which lasts until it lands. */
  readonly drift: Vector;
  readonly grounded: boolean;
  readonly ground: Body | null;
  /** After the last step: the ground's pose, the character's centre, and the height at which they touched. */
  readonly foothold: { readonly pose: Pose; readonly centre: Vector; readonly level: number } | null;
  /** Seconds since it could last jump. */
  readonly airTime: number;
  /** Seconds for which a jump that was asked for is still wanted. */
  readonly jumpWish: number;
}

/** Metres by which a character's collider is thinner than it, so that Rapier does not shove what it leans on. */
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
