import type { RigidBody } from '@dimforge/rapier3d-compat';
import { inverse, NO_ROTATION, rotate } from '../../math/rotation.js';
import { RADIANS_PER_DEGREE } from '../../math/trig.js';
import {
  add,
  addScaled,
  cross,
  dot,
  length,
  multiply,
  scaled,
  subtract,
  vec3,
  ZERO,
  type Vector,
} from '../../math/vector.js';
import type { Body, BodyDesc } from '../../physics/bodies/body.js';
import { displacementOf, type Solid } from './displacement.js';
import type { Level } from './volume.js';
import type { WaterSurface } from './water-surface.js';

/** The water that moves with a body, as a share of what the body displaces. This is a ball's. */
const ADDED_MASS = 0.5;
/** Per second, on the displaced mass. It brings slow things to rest. */
const VISCOUS_DRAG = 0.8;
/** The drag coefficient, for the force that grows with the square of the speed. */
const FORM_DRAG = 0.8;
/** The damping ratio of bobbing, whose energy leaves as waves. */
const BOB_DAMPING = 0.08;
/**
 * The steps ahead over which stiffness is treated implicitly. With fewer, a very light body overshoots its draught,
 * leaves the water, and never stops hopping.
 */
const IMPLICIT_STEPS = 4;
/**
 * While a body moves, its lift is off centre by this share of its size, as eddies would have it. A plank that is
 * dropped exactly on end then still falls over.
 */
const EDDY = vec3(0.004, 0.003, 0.005);

/** The side of a cube of this volume, near enough, from square roots alone. */
function sideOf(volume: number): number {
  const fourthRoot = (x: number): number => Math.sqrt(Math.sqrt(x));
  let side = fourthRoot(volume);
  for (let i = 0; i < 3; i++) side = fourthRoot(volume * side);
  return side;
}

/**
 * Gives a rigid body the water's forces for one step. Returns false if it is dry, and otherwise `release` must follow
 * the step.
 *
 * Lift and drag on a light body are far too stiff for an explicit step: a crate of a kilogram would be shot into the
 * sky. An implicit step comes to the same forces acting on a greater mass. Rapier is given that mass for the step, so
 * contacts and joints see it too, and a raft carries just the load that it should.
 */
export function immerse(
  body: Body,
  rigid: RigidBody,
  { mass, gravityScale }: BodyDesc,
  solids: readonly Solid[],
  { density, drag }: WaterSurface,
  { point, normal, flow }: Level,
  stageGravity: Vector,
  dt: number,
): boolean {
  const { position, rotation } = body.node.world;
  const level = dot(subtract(point, position), normal);
  const { volume, moment, area } = displacementOf(solids, rotate(normal, inverse(rotation)), level);
  if (!(volume * density > 0)) return false;

  const gravity = scaled(stageGravity, gravityScale);
  const velocity = subtract(body.velocity, flow);
  const spin = scaled(body.spin, RADIANS_PER_DEGREE);
  const [speed, rising] = [length(velocity), dot(velocity, normal)];
  const side = sideOf(volume);
  const displaced = density * volume;
  const carried = mass + ADDED_MASS * displaced;
  const stiffness = density * length(gravity) * area;
  const damping = drag * (VISCOUS_DRAG * displaced + (FORM_DRAG * density * side * side * speed) / 2);
  const bobDamping = drag * 2 * BOB_DAMPING * Math.sqrt(stiffness * carried) + IMPLICIT_STEPS * dt * stiffness;
  const extra = carried - mass + dt * (damping + bobDamping);
  // A body that plunges in shares its momentum with the water that it has just met.
  const met = ADDED_MASS * density * Math.min(volume, Math.max(0, -rising) * area * dt);
  const upDamping = bobDamping + ((met / carried) * (mass + extra)) / dt;

  const [centre, inertia, axes] = [rigid.localCom(), rigid.principalInertia(), rigid.principalInertiaLocalFrame()];
  const lift = scaled(gravity, -displaced);
  const arm = rotate(
    addScaled(subtract(scaled(moment, 1 / volume), centre), EDDY, side * Math.min(speed, 1)),
    rotation,
  );
  const ownSpin = rotate(rotate(spin, inverse(rotation)), inverse(axes));
  const momentum = rotate(rotate(multiply(ownSpin, inertia), axes), rotation);
  const spinDamping = damping + bobDamping;
  // Rapier's gravity pulls on the extra mass too, which weighs nothing.
  const force = add(
    addScaled(lift, gravity, -extra),
    addScaled(scaled(velocity, -damping), normal, -upDamping * rising),
  );
  rigid.addForce(force, false);
  rigid.addTorque(addScaled(cross(arm, lift), momentum, -spinDamping / mass), false);
  rigid.setAdditionalMassProperties(extra, centre, scaled(inertia, extra / mass), axes, false);
  rigid.recomputeMassPropertiesFromColliders();
  return true;
}

/** Takes the water's forces and mass off a body, so that nothing of them is left between steps. */
export function release(rigid: RigidBody): void {
  rigid.resetForces(false);
  rigid.resetTorques(false);
  rigid.setAdditionalMassProperties(0, ZERO, ZERO, NO_ROTATION, false);
  rigid.recomputeMassPropertiesFromColliders();
}
