import type { Vector } from '../../../math/vector.js';
import type { SceneElement } from '../../../scene/scene-element.js';

/** How a character is getting about. */
export interface Walk {
  /** Metres a second over its ground, in the last step. */
  readonly speed: number;
  /** The level velocity that it is driven at. */
  readonly wanted: Vector;
  /** Its own speed along +Y, from jumping and falling. */
  readonly rise: number;
  readonly grounded: boolean;
}

/** What clips ask of the character that a model is in. */
export interface Walker extends SceneElement {
  /** @internal */
  readonly walk: Walk;
  readonly speed: number;
  readonly noTurn: boolean;
  /**
   * The velocity that clips move it at, along its own axes; null leaves that to what drives it.
   * @internal
   */
  rootMotion: Vector | null;
}

/** The character that an element is the look of. */
export function walkerOf(element: SceneElement): Walker | null {
  const { node } = element;
  const body = (node.owner ? node : node.carrier)?.element;
  if (!body || !('rootMotion' in body)) return null;
  // What a character holds does not walk.
  for (let at = node.parent; at && at.element !== body; at = at.parent)
    if ((at.element as SceneElement).hasBones) return null;
  return body as Walker;
}
