import type { KitElement } from '../core/elements/element.js';
import { SceneElement } from '../scene/scene-element.js';

const STANDING_ALONE = 'rigid-body, character-body, destroyable-prop, stage-camera, stage-sky, stage-effects';

/** Whether it is a part of the scene that only a missing end tag would put inside a light, a sound or the like. */
export function suggestsUnclosedTag(child: KitElement): boolean {
  return child.matches(STANDING_ALONE) || (child instanceof SceneElement && child.asPlane !== null);
}
