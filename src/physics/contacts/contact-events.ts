import { copyPose } from '../../math/pose.js';
import { frozen, scaled, type Point, type Vector } from '../../math/vector.js';
import type { SceneElement } from '../../scene/scene-element.js';
import { Plane } from '../../scene/transform/planes.js';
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

export function reversed({ point, normal, depth, speed, velocity, otherVelocity }: Contact): Contact {
  return { point, normal: frozen(scaled(normal, -1)), depth, speed, velocity: otherVelocity, otherVelocity: velocity };
}

const BUBBLING = { bubbles: true, composed: true };

/**
 * An event that builds its detail when that is first read. No browser tells whether an event has listeners, so all are
 * dispatched, and most are never read. What it builds from never changes, so a late read gives the same values.
 */
class CollisionEvent extends CustomEvent<CollisionDetail> {
  #other: SceneElement | null = null;
  #contact: Contact | null = null;
  #plane: Plane | null = null;
  #second = false;
  #detail: CollisionDetail | null = null;

  /** @param second - Whether the event is for the contact's second body. */
  static of(type: string, other: Body, contact: Contact, second: boolean, plane: Plane): CollisionEvent {
    const event = new CollisionEvent(type, BUBBLING);
    event.#other = other.element;
    event.#contact = contact;
    event.#second = second;
    event.#plane = plane;
    return event;
  }

  override get detail(): CollisionDetail {
    // A page may copy an event with `new event.constructor(event.type, event)`.
    if (this.#detail || !this.#other || !this.#contact || !this.#plane) return this.#detail ?? super.detail;
    const { point, normal, depth, speed, velocity, otherVelocity } = this.#second
      ? reversed(this.#contact)
      : this.#contact;
    const at = this.#plane.pointOf(point);
    return (this.#detail = { other: this.#other, point, normal, depth, speed, velocity, otherVelocity, at });
  }
}

/** Fires the collision events of one step. */
export class CollisionEmitter {
  /** A copy of each plane as it lies in this step. */
  readonly #planes = new Map<Plane, Plane>();

  /** Fires the event on both elements. The second gets it even if a listener on the first removes it. */
  emit(type: 'collision-start' | 'collision-end', a: Body, b: Body, contact: Contact): void {
    const forA = CollisionEvent.of(type, b, contact, false, this.#planeOf(a));
    const forB = CollisionEvent.of(type, a, contact, true, this.#planeOf(b));
    a.element.dispatchEvent(forA);
    b.element.dispatchEvent(forB);
    if (type === 'collision-end') return;
    a.owner.onCollision?.(forA.detail);
    b.owner.onCollision?.(forB.detail);
  }

  #planeOf({ element: { ownPlane } }: Body): Plane {
    let plane = this.#planes.get(ownPlane);
    if (!plane) this.#planes.set(ownPlane, (plane = new Plane(ownPlane.kind, copyPose(ownPlane.frame))));
    return plane;
  }
}
