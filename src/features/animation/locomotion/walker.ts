import type { Vector } from '../../../math/vector.js';
import type { Moves } from '../../../physics/character/character-state.js';
import type { SceneElement } from '../../../scene/scene-element.js';

/** A character's current locomotion state. */
export interface Walk {
  /** Metres a second over its ground, in the last step. */
  readonly speed: number;
  /** The horizontal velocity that it is driven at. */
  readonly wanted: Vector;
  /** Its own speed along +Y, from jumping and falling. */
  readonly rise: number;
  readonly grounded: boolean;
  readonly moves: Moves | undefined;
}

/** The character that a model is in, as the animation code sees it. */
export interface Walker extends SceneElement {
  /** @internal */
  readonly walk: Walk;
  readonly speed: number;
  readonly noTurn: boolean;
  /**
   * The root motion velocity, along the character's own axes. With null, its drive moves it.
   * @internal
   */
  rootMotion: Vector | null;
}

const walkers = new WeakMap<Element, Walker>();

/** Lets the models inside an element pick gaits from its motion, and move it by root motion. */
export function registerWalker(walker: Walker): void {
  walkers.set(walker, walker);
}

/** The character that an element is a visible part of, or null. */
export function walkerOf(element: SceneElement): Walker | null {
  const { sceneNode } = element;
  const body = (sceneNode.owner ? sceneNode : sceneNode.carrier)?.element;
  const walker = body && walkers.get(body);
  if (!walker) return null;
  // A model attached to another model, such as a held item, does not walk.
  for (let at = sceneNode.parent; at && at.element !== body; at = at.parent)
    if ((at.element as SceneElement).hasBones) return null;
  return walker;
}
