import { SceneElement } from './scene-element.js';

/**
 * Moves, rotates, scales and hides its children together.
 *
 * @tag scene-group
 */
export class SceneGroup extends SceneElement {}
