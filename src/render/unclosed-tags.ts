import type { KitElement } from '../core/elements/element.js';
import { SceneElement } from '../scene/scene-element.js';

const TOP_LEVEL_TAGS = 'rigid-body, character-body, destroyable-prop, stage-camera, stage-sky, stage-effects';

/** Whether `child` would be inside a light, a sound or a similar element only because an end tag is missing. */
export function suggestsUnclosedTag(child: KitElement): boolean {
  return child.matches(TOP_LEVEL_TAGS) || (child instanceof SceneElement && child.asPlane !== null);
}
