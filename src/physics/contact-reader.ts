import { RADIANS_PER_DEGREE } from '../math/trig.js';
import {
  UP,
  add,
  addScaled,
  cross,
  dot,
  frozen,
  length,
  lerp,
  normalized,
  scaled,
  subtract,
  vec3,
  type Vector,
} from '../math/vector.js';
import type { Body } from './body.js';
import type { Contact } from './contact-events.js';
import type { PhysicsWorld } from './world.js';

/** Metres within which two colliders are asked for their nearest points, when Rapier has no contact points left. */
const SEARCH_DISTANCE = 1;

interface Motion {
  readonly velocity: Vector;
  /** Radians a second. */
  readonly spin: Vector;
}

/** A body's motion before the step that has just run; it must be read before the step's results are. */
function motionOf(world: PhysicsWorld, body: Body): Motion {
  const rigid = body.built?.plan.kind === 'kinematic' ? world.rigidOf(body.built) : null;
  if (rigid) return { velocity: rigid.linvel(), spin: rigid.angvel() };
  if (body.built?.plan.kind === 'fixed') return { velocity: vec3(), spin: vec3() };
  return { velocity: body.velocity, spin: scaled(body.spin, RADIANS_PER_DEGREE) };
}

function velocityAt(point: Vector, body: Body, { velocity, spin }: Motion): Vector {
  return add(velocity, cross(spin, subtract(point, body.element.node.world.position)));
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
  const [own, other] = [motionOf(world, a), motionOf(world, b)];
  const speed = Math.max(0, dot(subtract(velocityAt(point, b, other), velocityAt(point, a, own)), normal));
  return {
    point: frozen(point),
    normal: frozen(normal),
    depth,
    speed,
    velocity: frozen(own.velocity),
    otherVelocity: frozen(other.velocity),
  };
}

/** The contact between a collider of `a` and one of `b`: the middle of its points, and the deepest of its normals. */
export function readContact(world: PhysicsWorld, a: Body, b: Body, ofA: number, ofB: number): Contact {
  const [first, second] = [world.raw.getCollider(ofA), world.raw.getCollider(ofB)];
  const sum = vec3();
  const normal = vec3();
  const scratch = vec3();
  let count = 0;
  let nearest = Infinity;
  world.raw.contactPair(first, second, (manifold, flipped) => {
    for (let i = manifold.numSolverContacts() - 1; i >= 0; i--, count++)
      add(sum, manifold.solverContactPoint(i, scratch) ?? scratch, sum);
    for (let i = manifold.numContacts() - 1; i >= 0; i--) {
      const gap = manifold.contactDist(i);
      if (gap >= nearest) continue;
      nearest = gap;
      // A manifold's normal points out of its own first collider.
      scaled(manifold.normal(scratch), flipped ? 1 : -1, normal);
    }
  });
  if (count && length(normal)) return contactOf(world, a, b, scaled(sum, 1 / count), normal, Math.max(0, -nearest));
  const near = first.contactCollider(second, SEARCH_DISTANCE);
  if (near)
    return contactOf(world, a, b, lerp(near.point1, near.point2, 0.5), near.normal2, Math.max(0, -near.distance));
  const [from, to] = [b.element.node.world.position, a.element.node.world.position];
  const apart = subtract(to, from);
  return contactOf(world, a, b, addScaled(from, apart, 0.5), length(apart) ? normalized(apart) : UP, 0);
}
