import { SceneElement } from './scene-element.js';

/**
 * Moves, turns, scales and hides what is inside it as one.
 *
 * @tag scene-group
 */
export class SceneGroup extends SceneElement {}
