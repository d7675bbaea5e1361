import { RADIANS_PER_DEGREE } from '../../math/trig.js';
import {
  UP,
  ZERO,
  add,
  addScaled,
  copy,
  cross,
  dot,
  frozen,
  length,
  normalized,
  scaled,
  subtract,
  vec3,
  type Vec3,
  type Vector,
} from '../../math/vector.js';
import type { Body } from '../bodies/body.js';
import { contactBetween } from '../rapier/collider-queries.js';
import type { PhysicsWorld } from '../rapier/world.js';
import type { Contact } from './contact-events.js';

const arm = vec3();
const angularVelocity = vec3();
const ownAtPoint = vec3();
const otherAtPoint = vec3();
const scratch = vec3();

/**
 * A body's velocity from before the latest step. Call it before that step's results are read into the body.
 * @param atPoint - Receives the body's velocity at `point`.
 */
function velocityOf(world: PhysicsWorld, body: Body, point: Vector, atPoint: Vec3): Vector {
  const { handles } = body;
  if (handles?.desc.kind === 'fixed') {
    copy(ZERO, atPoint);
    return ZERO;
  }
  const rigid = handles?.desc.kind === 'kinematic' ? world.rigidOf(handles) : null;
  const velocity = rigid ? rigid.linvel() : body.velocity;
  const spin = rigid ? rigid.angvel() : scaled(body.spin, RADIANS_PER_DEGREE, angularVelocity);
  add(velocity, cross(spin, subtract(point, body.node.world.position, arm), scratch), atPoint);
  return frozen(velocity);
}

/** @param normal - From `b` toward `a`. */
export function contactOf(
  world: PhysicsWorld,
  a: Body,
  b: Body,
  point: Vector,
  normal: Vector,
  depth: number,
): Contact {
  const velocity = velocityOf(world, a, point, ownAtPoint);
  const otherVelocity = velocityOf(world, b, point, otherAtPoint);
  const speed = Math.max(0, dot(subtract(otherAtPoint, ownAtPoint, scratch), normal));
  return { point: frozen(point), normal: frozen(normal), depth, speed, velocity, otherVelocity };
}

/**
 * Reads the contact between a collider of `a` and one of `b`. If Rapier has none, it is estimated from their positions.
 */
export function readContact(world: PhysicsWorld, a: Body, b: Body, ofA: number, ofB: number): Contact {
  const found = contactBetween(world, ofA, ofB);
  if (found) return contactOf(world, a, b, found.point, found.normal, found.depth);
  const [from, to] = [b.node.world.position, a.node.world.position];
  const apart = subtract(to, from);
  return contactOf(world, a, b, addScaled(from, apart, 0.5), length(apart) ? normalized(apart) : UP, 0);
}
