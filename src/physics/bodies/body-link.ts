import type { SceneElement } from '../../scene/scene-element.js';
import { PhysicsSystem } from '../physics-system.js';
import { Body, type BodyOwner } from './body.js';

const links = new WeakMap<Element, BodyLink>();

/** Returns an element's body, if that kind of element has one. */
export function bodyOf(element: Element | null): Body | undefined {
  return element ? links.get(element)?.body : undefined;
}

/**
 * Call straight after a restore that has put back elements which the page had removed. Each got a new body when it left,
 * and takes the snapshot's in its place.
 */
export function reclaimBodies(physics: PhysicsSystem): void {
  for (const body of physics.bodies) {
    const { element } = body;
    const link = body.retired && element.elementRecord.runtime ? links.get(element) : undefined;
    if (link?.body.physics !== physics || link.body.handles || !(body.handles || body.lost)) continue;
    const state = body.save();
    link.body.retired = true;
    link.body = element.sceneNode.owner = body;
    // Loading it again sets the element's `:state()`s, which a retired body does not.
    body.restart();
    body.retired = false;
    body.load(state);
  }
}

/** Links an element to its body. The element forwards `onAttach`, its changes and `onDetach`. */
export class BodyLink {
  /** Exists from construction, so that an impulse can be applied before the element is in a stage. */
  body: Body;
  /** The body from before the element last left a stage. That stage's snapshots may still refer to it. */
  #previous: Body | null = null;

  constructor(element: SceneElement, owner: BodyOwner) {
    this.body = element.sceneNode.owner = new Body(element, owner);
    links.set(element, this);
  }

  onAttach(): void {
    const { element } = this.body;
    const physics = element.runtime.system(PhysicsSystem);
    if (element.runtime.rewinding && this.#previous?.physics === physics) {
      this.body = element.sceneNode.owner = this.#previous;
      this.body.retired = false;
    }
    this.#previous = null;
    physics.add(this.body);
  }

  /** Call when the element was enabled, disabled or edited. */
  changed(): void {
    this.body.physics?.mark(this.body);
  }

  /** The old body stays in its stage until its contacts have ended. The element may be in another stage by then. */
  onDetach(): void {
    const old = (this.#previous = this.body);
    const { element, owner } = old;
    old.sleeping = old.lost = false;
    old.retired = true;
    this.changed();
    this.body = element.sceneNode.owner = new Body(element, owner);
    this.body.restart();
  }
}
