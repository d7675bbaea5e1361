import type { Range } from '../../core/attributes/parsers.js';
import { ORIGIN, toWorld, type Pose } from '../../math/pose.js';
import { combine, eulerFacing, fromEuler, inverse, rotate, type Rotation } from '../../math/rotation.js';
import { distance, subtract, vec3, type Vector } from '../../math/vector.js';

export const JOINT_TYPES = ['fixed', 'hinge', 'ball', 'slider', 'spring', 'rope'] as const;
export type JointType = (typeof JOINT_TYPES)[number];

/** Where a joint attaches to its two bodies. A change rebuilds the joint from the bodies' current poses. */
export interface JointLayout {
  readonly type: JointType;
  readonly anchor: Vector;
  readonly toAnchor: Vector | null;
  readonly axis: Vector;
}

/** The settings that can change without resetting the joint's rest pose. */
export interface JointTuning {
  readonly limits: Range | null;
  readonly motor: number | null;
  readonly motorForce: number | null;
  readonly length: number | null;
  readonly stiffness: number;
  readonly damping: number;
  readonly collide: boolean;
}

/** A frame on a body, in metres from its origin. Rapier's hinge and slider axis is the frame's X. */
export interface JointFrame {
  readonly anchor: Vector;
  readonly rotation: Rotation;
}

export interface JointFrames {
  readonly own: JointFrame;
  readonly other: JointFrame;
  /** Metres between the two anchors when the joint was made. */
  readonly span: number;
}

const X_TO_Z = fromEuler(vec3(0, -90, 0));

function frameOn(body: Pose, point: Vector, rotation: Rotation): JointFrame {
  const inverseRotation = inverse(body.rotation);
  return {
    anchor: rotate(subtract(point, body.position), inverseRotation),
    rotation: combine(inverseRotation, rotation),
  };
}

/** Returns frames that line up in the bodies' current poses. With no `other`, that end is fixed to the world. */
export function framesFor({ type, anchor, toAnchor, axis }: JointLayout, own: Pose, other: Pose | null): JointFrames {
  const spans = type === 'spring' || type === 'rope';
  const anchored = toWorld(own, anchor);
  // A rope to the world hangs from its anchor, and holds the body by its centre.
  const ownEnd = spans && !other && !toAnchor ? own.position : anchored;
  const otherEnd = toAnchor ? toWorld(other ?? ORIGIN, toAnchor) : spans && other ? other.position : anchored;
  const rotation = combine(own.rotation, combine(fromEuler(eulerFacing(axis)), X_TO_Z));
  return {
    own: frameOn(own, ownEnd, rotation),
    other: frameOn(other ?? ORIGIN, otherEnd, rotation),
    span: distance(ownEnd, otherEnd),
  };
}
