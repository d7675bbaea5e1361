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
  set,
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

/** A contact as bare numbers: the point, the normal and the two velocities, then the depth and the speed. */
class PackedContact implements Contact {
  readonly #numbers: readonly number[];
  #vectors: Vector[] | null = null;

  constructor(numbers: readonly number[]) {
    this.#numbers = numbers;
  }

  get point(): Vector {
    return this.#vector(0);
  }

  get normal(): Vector {
    return this.#vector(1);
  }

  get velocity(): Vector {
    return this.#vector(2);
  }

  get otherVelocity(): Vector {
    return this.#vector(3);
  }

  get depth(): number {
    return this.#numbers[12];
  }

  get speed(): number {
    return this.#numbers[13];
  }

  #vector(index: number): Vector {
    const numbers = this.#numbers;
    this.#vectors ??= [0, 3, 6, 9].map((at) => frozen(set(scratch, numbers[at], numbers[at + 1], numbers[at + 2])));
    return this.#vectors[index];
  }
}

/**
 * A body's velocity from before the latest step. Call it before that step's results are read into the body.
 * @param atPoint - Receives the body's velocity at `point`.
 */
function velocityOf(world: PhysicsWorld, body: Body, point: Vector, atPoint: Vec3): Vector {
  const { handles } = body;
  if (handles?.desc.kind === 'fixed') return copy(ZERO, atPoint);
  const rigid = handles?.desc.kind === 'kinematic' ? world.rigidOf(handles) : null;
  const velocity = rigid ? rigid.linvel() : body.velocity;
  const spin = rigid ? rigid.angvel() : scaled(body.spin, RADIANS_PER_DEGREE, angularVelocity);
  add(velocity, cross(spin, subtract(point, body.node.world.position, arm), scratch), atPoint);
  return velocity;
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
  const u = velocityOf(world, a, point, ownAtPoint);
  const v = velocityOf(world, b, point, otherAtPoint);
  const speed = Math.max(0, dot(subtract(otherAtPoint, ownAtPoint, scratch), normal));
  const { x, y, z } = point;
  return new PackedContact([x, y, z, normal.x, normal.y, normal.z, u.x, u.y, u.z, v.x, v.y, v.z, depth, speed]);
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
