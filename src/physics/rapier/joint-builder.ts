import type { JointData, RigidBody, UnitImpulseJoint } from '@dimforge/rapier3d-compat';
import { RADIANS_PER_DEGREE } from '../../math/trig.js';
import { RIGHT } from '../../math/vector.js';
import type { JointFrames, JointTuning, JointType } from '../joints/joint-frames.js';
import { collides, lengthOf } from '../joints/joint.js';
import type { Rapier } from './engine.js';
import { MIN_ROPE_LENGTH } from './workarounds/size-limits.js';
import type { PhysicsWorld } from './world.js';

/**
 * The motor's velocity gain, per second. At this value it reaches its speed within a step, unless its force is limited.
 */
export const MOTOR_GAIN = 1e5;

function dataFor({ JointData: Data }: Rapier, type: JointType, frames: JointFrames, tuning: JointTuning): JointData {
  const { own, other } = frames;
  const length = lengthOf(tuning, frames);
  switch (type) {
    case 'fixed':
      return Data.fixed(other.anchor, other.rotation, own.anchor, own.rotation);
    case 'hinge':
      return Data.revolute(other.anchor, own.anchor, RIGHT);
    case 'ball':
      return Data.spherical(other.anchor, own.anchor);
    case 'slider':
      return Data.prismatic(other.anchor, own.anchor, RIGHT);
    case 'spring':
      return Data.spring(Math.max(0, length), tuning.stiffness, tuning.damping, other.anchor, own.anchor);
    case 'rope':
      return Data.rope(Math.max(MIN_ROPE_LENGTH, length), other.anchor, own.anchor);
  }
}

/**
 * Joins two bodies. Angles, distances and speeds are those of `own` as seen from `other`.
 * @returns The joint's handle.
 */
export function createJoint(
  world: PhysicsWorld,
  own: RigidBody,
  other: RigidBody,
  type: JointType,
  frames: JointFrames,
  tuning: JointTuning,
): number {
  const joint = world.raw.createImpulseJoint(dataFor(world.rapier, type, frames, tuning), other, own, true);
  joint.setLocalFrame1(frames.other.anchor, frames.other.rotation);
  joint.setLocalFrame2(frames.own.anchor, frames.own.rotation);
  joint.setContactsEnabled(collides(type, tuning));
  if (type !== 'hinge' && type !== 'slider') return joint.handle;
  const unit = type === 'hinge' ? RADIANS_PER_DEGREE : 1;
  const unitJoint = joint as UnitImpulseJoint;
  const { limits, motor, motorForce } = tuning;
  if (limits) unitJoint.setLimits(limits.min * unit, limits.max * unit);
  if (motor !== null) unitJoint.configureMotorVelocity(motor * unit, MOTOR_GAIN);
  if (motor !== null && motorForce !== null) unitJoint.setMotorMaxForce(motorForce);
  return joint.handle;
}
