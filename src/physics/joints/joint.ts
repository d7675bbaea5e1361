import type { Body } from '../bodies/body.js';
import type { JointFrames, JointLayout, JointTuning, JointType } from './joint-frames.js';

/** The bodies to join, and how. A null `other` is the world. */
export interface JointDesc {
  readonly own: Body;
  readonly other: Body | null;
  readonly layout: JointLayout;
  readonly tuning: JointTuning;
}

export interface Joint {
  readonly plan: JointDesc;
  /** Kept while a body is disabled, so that the same joint is rebuilt when it is enabled. */
  readonly frames: JointFrames;
  /**
   * Null while the joint is not in Rapier. Rapier removes a joint with either of its bodies; the serials detect that.
   */
  readonly built: {
    readonly handle: number;
    readonly post: number | null;
    readonly serials: readonly unknown[];
  } | null;
  /** Degrees that a hinge with wide limits has turned, counting whole turns. Each step updates it. */
  angle?: number;
  /** True while a hinge's motor is held still, because it has reached a limit. */
  stalled?: boolean;
}

/** A rope's length, or a spring's at rest, in metres. */
export function lengthOf({ length, limits }: JointTuning, { span }: JointFrames): number {
  return length ?? limits?.max ?? span;
}

/** Whether a joint lets its two bodies collide. */
export function collides(type: JointType, { collide }: JointTuning): boolean {
  return collide || type === 'spring' || type === 'rope';
}
