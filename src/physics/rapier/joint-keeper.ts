import type { UnitImpulseJoint } from '@dimforge/rapier3d-compat';
import { combine, inverse } from '../../math/rotation.js';
import { RADIANS_PER_DEGREE, atan2, wrapAngle } from '../../math/trig.js';
import { ZERO, clamp, distance } from '../../math/vector.js';
import type { Body } from '../bodies/body.js';
import { MOTOR_GAIN } from './joint-builder.js';
import type { PhysicsWorld } from './world.js';
import type { Joint } from '../joints/joint.js';

/** Degrees. A hinge whose limits are within this of its start cannot be taken for one that has gone round. */
const NARROW = 170;
/** Degrees: the most that a body turns in one of Rapier's steps. */
const STRIDE = 45;
/** Degrees from its limit within which a motor has reached it. */
const REACHED = 0.05;

/** Does for a world's joints, in each step, what Rapier leaves undone. */
export class JointKeeper {
  readonly joints: readonly Joint[];
  readonly #world: PhysicsWorld;
  readonly #built: readonly Joint[];
  readonly #hinges: readonly Joint[];

  constructor(world: PhysicsWorld, joints: readonly Joint[]) {
    this.joints = joints;
    this.#world = world;
    this.#built = joints.filter(({ built }) => built);
    this.#hinges = this.#built.filter(({ plan }) => plan.layout.type === 'hinge' && plan.tuning.limits);
  }

  /**
   * Call before a step. Rapier lets a body sleep while a slow motor drives it, and when the other end of its joint is
   * teleported, as a walking character is.
   */
  wake(): void {
    const { unindexed } = this.#world;
    for (const { plan } of this.#built) {
      const { own, other, layout, tuning } = plan;
      const rate = layout.type === 'hinge' ? 'spin' : 'velocity';
      // A motor that has stalled may sleep.
      const runs = tuning.motor && distance(own[rate], other?.[rate] ?? ZERO) > Math.abs(tuning.motor) / 2;
      if (!runs && !unindexed.has(own) && !(other && unindexed.has(other))) continue;
      this.#wake(own);
      this.#wake(other);
    }
  }

  /**
   * Call before each substep. Rapier knows a hinge's angle only within one turn, and ignores limits that span more. So
   * the turns are counted here, and Rapier gets the part of the range that is near the present angle.
   *
   * Rapier also applies a limit only once it is passed, so a motor would run into it again and again.
   */
  holdLimits(): void {
    for (const joint of this.#hinges) {
      const { frames, built, plan } = joint;
      const { limits, motor } = plan.tuning;
      if (!built || !limits) continue;
      const wide = Math.max(-limits.min, limits.max) > NARROW;
      if (!wide && !motor) continue;
      const hinge = this.#world.raw.getImpulseJoint(built.handle) as UnitImpulseJoint;
      const zero = combine(hinge.body1().rotation(), frames.other.rotation);
      const { x, w } = combine(inverse(zero), combine(hinge.body2().rotation(), frames.own.rotation));
      const last = joint.angle ?? 0;
      const angle = last + wrapAngle(2 * atan2(x, w) - last);
      const stalled = !!motor && (motor > 0 ? limits.max - angle : angle - limits.min) < REACHED;
      if (motor && stalled === !joint.stalled)
        hinge.configureMotorVelocity(stalled ? 0 : motor * RADIANS_PER_DEGREE, MOTOR_GAIN);
      joint.stalled = stalled;
      if (!wide) continue;
      joint.angle = angle;
      const near = Math.round(angle / STRIDE) * STRIDE;
      const min = Math.fround(clamp(limits.min, near - 3 * STRIDE, near + STRIDE) * RADIANS_PER_DEGREE);
      const max = Math.fround(clamp(limits.max, near - STRIDE, near + 3 * STRIDE) * RADIANS_PER_DEGREE);
      // Setting them wakes the bodies.
      if (min !== hinge.limitsMin() || max !== hinge.limitsMax()) hinge.setLimits(min, max);
    }
  }

  #wake(body: Body | null): void {
    if (body?.handles?.desc.kind === 'dynamic') this.#world.rigidOf(body.handles).wakeUp();
  }
}
