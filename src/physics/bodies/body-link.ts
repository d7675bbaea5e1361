import type { SceneElement } from '../../scene/scene-element.js';
import { PhysicsSystem } from '../physics-system.js';
import { Body, type BodyOwner } from './body.js';

const links = new WeakMap<Element, BodyLink>();

/** The body of an element, if it is of a kind that has one. */
export function bodyOf(element: Element | null): Body | undefined {
  return element ? links.get(element)?.body : undefined;
}

/** Ties an element to its body. The element passes on its `onAttach`, its changes and its `onDetach`. */
export class BodyLink {
  /** There from the start, so that an impulse may come before the element is in a stage. */
  body: Body;
  /** The body that it had when it last left a stage, which that stage's snapshots may still name. */
  #previous: Body | null = null;

  constructor(element: SceneElement, owner: BodyOwner) {
    this.body = element.node.owner = new Body(element, owner);
    links.set(element, this);
  }

  onAttach(): void {
    const { element } = this.body;
    const physics = element.runtime.system(PhysicsSystem);
    if (element.runtime.rewinding && this.#previous?.physics === physics) {
      this.body = element.node.owner = this.#previous;
      this.body.retired = false;
    }
    this.#previous = null;
    physics.add(this.body);
  }

  /** It joined, left or was edited. */
  changed(): void {
    this.body.physics?.mark(this.body);
  }

  /** The old body stays with its stage until that has ended its contacts; the element may be in another by then. */
  onDetach(): void {
    const old = (this.#previous = this.body);
    const { element, owner } = old;
    old.sleeping = old.lost = false;
    old.retired = true;
    this.changed();
    this.body = element.node.owner = new Body(element, owner);
    this.body.restart();
  }
}
