import { sizeOf } from '../../math/bounds.js';
import { inverse, NO_ROTATION, rotate } from '../../math/rotation.js';
import { RADIANS_PER_DEGREE } from '../../math/trig.js';
import {
  add,
  addScaled,
  copy,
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
import type { PhysicsWorld } from '../../physics/rapier/world.js';
import { displacementOf, type Solid } from './displacement.js';
import type { Level } from './volume.js';
import type { WaterSurface } from './water-surface.js';

type RigidBody = ReturnType<PhysicsWorld['rigidOf']>;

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

/** A body that displaces less than this share of its mass counts as dry. */
const MIN_DISPLACED = 1e-6;

/** A dynamic body that may be in water. */
export interface Floater {
  readonly body: Body;
  readonly rigid: RigidBody;
  readonly desc: BodyDesc;
  readonly solids: readonly Solid[];
  /** Whether it has a contact, or is about to. */
  readonly nearSolid: boolean;
}

/** The side of a cube of this volume, near enough, from square roots alone. */
function sideOf(volume: number): number {
  const fourthRoot = (x: number): number => Math.sqrt(Math.sqrt(x));
  let side = fourthRoot(volume);
  for (let i = 0; i < 3; i++) side = fourthRoot(volume * side);
  return side;
}

/** A box's squared radius of gyration about each of its axes, if they are `offset` from its centre. */
function gyrationOf({ x, y, z }: Vector, offset: Vector): Vector {
  const spread = addScaled(multiply(offset, offset), vec3(x * x, y * y, z * z), 1 / 12);
  return vec3(spread.y + spread.z, spread.x + spread.z, spread.x + spread.y);
}

/** Rapier's velocity is that of the centre of mass, so it changes when that moves by `shift` in the body's frame. */
function shiftVelocity(rigid: RigidBody, shift: Vector): void {
  rigid.setLinvel(add(rigid.linvel(), cross(rigid.angvel(), rotate(shift, rigid.rotation()))), false);
}

/**
 * Gives a rigid body the water's forces for one step. Returns null if it is dry. Otherwise it returns how far its
 * centre of mass has moved, for `release`, which must follow the step.
 *
 * Lift and drag on a light body are far too stiff for an explicit step: a crate of a kilogram would be shot into the
 * sky. An implicit step comes to the same forces acting on a greater mass, which sits where the body is wet. Rapier is
 * given that mass for the step, so contacts and joints see it too, and a raft carries just the load that it should.
 */
export function immerse(
  { body, rigid, desc: { mass, gravityScale, moves }, solids, nearSolid }: Floater,
  { density, drag }: WaterSurface,
  { point, normal, flow }: Level,
  stageGravity: Vector,
  dt: number,
): Vector | null {
  const { position, rotation } = body.node.world;
  const level = dot(subtract(point, position), normal);
  const { volume, moment, area, bounds } = displacementOf(solids, rotate(normal, inverse(rotation)), level);
  const displaced = density * volume;
  if (!(displaced > MIN_DISPLACED * mass)) return null;

  const [centre, wetCentre] = [rigid.localCom(), scaled(moment, 1 / volume)];
  // Locks hold the centre of mass, and Rapier's contacts slip if it moves. In those cases it stays where it is.
  const anchor = nearSolid || moves.includes(false) ? centre : wetCentre;
  const gyration = gyrationOf(sizeOf(bounds), subtract(wetCentre, anchor));
  const gravity = scaled(stageGravity, gravityScale);
  const spin = scaled(body.spin, RADIANS_PER_DEGREE);
  const velocity = add(subtract(body.velocity, flow), cross(spin, rotate(subtract(anchor, centre), rotation)));
  const [speed, rising] = [length(velocity), dot(velocity, normal)];
  const side = sideOf(volume);
  const carried = mass + ADDED_MASS * displaced;
  const stiffness = density * length(gravity) * area;
  const bobDamping = drag * 2 * BOB_DAMPING * Math.sqrt(stiffness * carried) + IMPLICIT_STEPS * dt * stiffness;
  // The mass of the implicit step is slowed as water is, or a light body would glide for ever.
  const damping =
    drag * (VISCOUS_DRAG * (displaced + dt * bobDamping) + (FORM_DRAG * density * side * side * speed) / 2);
  const extra = carried - mass + dt * (damping + bobDamping);
  // A body that plunges in shares its momentum with the water that it has just met.
  const met = ADDED_MASS * density * Math.min(volume, Math.max(0, -rising) * area * dt);
  const upDamping = bobDamping + ((met / carried) * extra) / dt;
  rigid.setAdditionalMassProperties(extra, anchor, scaled(gyration, extra), NO_ROTATION, false);
  rigid.recomputeMassPropertiesFromColliders();
  const shift = scaled(subtract(anchor, centre), extra / (mass + extra));
  shiftVelocity(rigid, shift);

  const lift = scaled(gravity, -displaced);
  // Rapier's gravity pulls on the extra mass too, which weighs nothing.
  const resistance = addScaled(addScaled(scaled(gravity, -extra), velocity, -damping), normal, -upDamping * rising);
  const torqueOf = (force: Vector, at: Vector): Vector =>
    cross(rotate(subtract(at, add(centre, shift)), rotation), force);
  const turning = rotate(multiply(rotate(spin, inverse(rotation)), gyration), rotation);
  const torque = add(
    torqueOf(lift, addScaled(wetCentre, EDDY, side * Math.min(speed, 1))),
    torqueOf(resistance, anchor),
  );
  rigid.addForce(add(lift, resistance), false);
  rigid.addTorque(addScaled(torque, turning, -(damping + bobDamping)), false);
  return shift;
}

/** Takes the water's forces and mass off a body, so that nothing of them is left between steps. */
export function release(body: Body, rigid: RigidBody, shift: Vector): void {
  rigid.resetForces(false);
  rigid.resetTorques(false);
  rigid.setAdditionalMassProperties(0, ZERO, ZERO, NO_ROTATION, false);
  rigid.recomputeMassPropertiesFromColliders();
  shiftVelocity(rigid, scaled(shift, -1));
  if (!body.velocityChanged) copy(rigid.linvel(), body.velocity);
}
