import type { Vector } from '../../math/vector.js';
import type { Actor } from './steer-rule.js';

/** How an actor gets to a goal. */
export interface Way {
  /** Where to head now: a unit vector, or zero at the way's end. */
  readonly direction: Vector;
  /** Metres to the way's end. */
  readonly left: number;
  /** Metres from the way's end to the goal, which may be off the ground that the actor can walk on. */
  readonly beyond: number;
  /** False if the goal cannot be reached. The way then ends as near to it as it can. */
  readonly whole: boolean;
  /**
   * For a straight way, the offset to the goal. Scaling it once keeps the last bits that recordings rely on.
   * @internal
   */
  readonly offset?: Vector;
}

/** An actor on a `<nav-mesh>`, for one step. */
export interface Traveller {
  readonly actor: Actor;
  /** @param of - The element that is at the goal, if one is. */
  wayTo(goal: Vector, of: Element | null): Way | null;
  /** The direction that takes it farthest from a point. */
  wayFrom(threat: Vector): Vector;
  /** Forgets the way that a rule asked for, which then did not apply. */
  forget(): void;
  /** Takes the velocity that its rule asks for. */
  want(velocity: Vector): void;
}

/** What the navigation plugin gives the brains while the stage has a `<nav-mesh>`. */
export interface Navigator {
  /** Null if the actor is to steer straight in this step. */
  travellerOf(actor: Actor): Traveller | null;
  /** Drives this step's travellers, on the mesh and apart from each other. */
  move(dt: number): void;
}
