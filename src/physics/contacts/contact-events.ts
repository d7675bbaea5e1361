import { emit } from '../../core/runtime/events.js';
import { frozen, scaled, type Point, type Vector } from '../../math/vector.js';
import type { SceneElement } from '../../scene/scene-element.js';
import type { Body } from '../bodies/body.js';

/** The detail of `collision-start` and `collision-end`. An end event repeats the values of its start. */
export interface CollisionDetail {
  readonly other: SceneElement;
  /** In world space. */
  readonly point: Vector;
  /** From `other` toward the element that gets the event. */
  readonly normal: Vector;
  /** Penetration depth in metres when the contact was found. */
  readonly depth: number;
  /** Closing speed along the normal, in metres per second. */
  readonly speed: number;
  /** Both velocities are from before the impact. */
  readonly velocity: Vector;
  readonly otherVelocity: Vector;
  /** `point` on the plane of the element that gets the event. */
  readonly at: Point;
}

declare module '../../core/runtime/events.js' {
  interface EventDetails {
    'collision-start': CollisionDetail;
    'collision-end': CollisionDetail;
    'out-of-bounds': null;
  }
}

/** A contact from the point of view of its first body. */
export type Contact = Omit<CollisionDetail, 'other' | 'at'>;

function detailFor(other: Body, contact: Contact, at: Point): CollisionDetail {
  const { point, normal, depth, speed, velocity, otherVelocity } = contact;
  return { other: other.element, point, normal, depth, speed, velocity, otherVelocity, at };
}

export function reversed({ point, normal, depth, speed, velocity, otherVelocity }: Contact): Contact {
  return { point, normal: frozen(scaled(normal, -1)), depth, speed, velocity: otherVelocity, otherVelocity: velocity };
}

/** Fires the event on both elements. The second gets it even if a listener on the first removes it. */
export function emitCollision(type: 'collision-start' | 'collision-end', a: Body, b: Body, contact: Contact): void {
  const planeOfA = a.element.ownPlane;
  const planeOfB = b.element.ownPlane;
  const forA = detailFor(b, contact, planeOfA.pointOf(contact.point));
  const forB = detailFor(a, reversed(contact), planeOfB === planeOfA ? forA.at : planeOfB.pointOf(contact.point));
  emit(a.element, type, forA);
  emit(b.element, type, forB);
  if (type === 'collision-end') return;
  a.owner.onCollision?.(forA);
  b.owner.onCollision?.(forB);
}
