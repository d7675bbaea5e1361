import type { FittedModel } from '../../assets/geometry/model-fit.js';
import { addController, controllerOf, type Controller } from '../../core/elements/controllers.js';
import type { SceneElement } from '../scene-element.js';
import type { Appearance } from './appearance.js';

/** What a shape is to the body that it is in: drawn in 3D, drawn as a sprite, or only a collider. */
export type ShapeRole = 'mesh' | 'sprite' | 'collider';

/** An element that can give a body its visible shape or its colliders. It holds a `ShapeSourceController`. */
export interface ShapeSource extends SceneElement {
  /** @internal */
  readonly shapeRole: ShapeRole;
  /**
   * Its current shape; null when it has none of its own.
   * @internal
   */
  readonly fittedModel: FittedModel | null;
  /**
   * True while a file that will change `fittedModel` is loading.
   * @internal
   */
  readonly modelPending: boolean;
  /**
   * How its own shape is or would be drawn.
   * @internal
   */
  readonly appearance: Appearance | null;
}

/** The tags whose `src` is a model that gives colliders to the body around them. A feature adds its own. */
export const modelTags = new Set<keyof HTMLElementTagNameMap>(['mesh-shape']);

/** Registers an element as a `ShapeSource`, and notifies the body that it is in when it is enabled or disabled. */
export class ShapeSourceController<Host extends ShapeSource = ShapeSource> implements Controller {
  protected readonly element: Host;

  constructor(element: Host) {
    this.element = element;
    addController(element, this);
  }

  onEnable(): void {
    this.notifyBody();
  }

  onDisable(): void {
    this.notifyBody();
  }

  /** Call it after an edit that may have changed the shape. */
  notifyBody(): void {
    const { sceneNode } = this.element;
    if (!sceneNode.owner) sceneNode.carrier?.owner?.reshaped();
  }
}

export function isShapeSource(element: Element): element is ShapeSource {
  return controllerOf(element, ShapeSourceController) !== undefined;
}
