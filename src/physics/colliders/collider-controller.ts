import type { FittedModel } from '../../assets/geometry/model-fit.js';
import { addController } from '../../core/elements/controllers.js';
import { ORIGIN } from '../../math/pose.js';
import type { SceneElement } from '../../scene/scene-element.js';
import { ShapeSlot, type ShapeOptions } from '../../scene/shapes/shape-slot.js';
import { BodyLink } from '../bodies/body-link.js';
import { DEFAULT_BODY_DESC, type BodyDesc } from '../bodies/body.js';
import { colliderShapeOf } from './collider-shape.js';

/** How a plugin's element collides. The options mean the same as the attributes of `<rigid-body>`. */
export interface ColliderOptions extends ShapeOptions {
  readonly friction?: number;
  readonly bounce?: number;
}

/** Makes an element a fixed body with one collider. Ray casts hit it, and it fires the collision events. */
export class ColliderController {
  /**
   * @param describe - Called when the element is enabled and after each attribute change. Return null for no collider.
   */
  constructor(element: SceneElement, describe: () => ColliderOptions | null) {
    const slot = new ShapeSlot(element);
    let options: ColliderOptions | null = null;
    let fittedModel: FittedModel | null = null;
    const desc = (): BodyDesc => {
      const { friction = DEFAULT_BODY_DESC.friction, bounce = DEFAULT_BODY_DESC.bounce } = options ?? {};
      const shapes = fittedModel
        ? [colliderShapeOf(fittedModel, { ...ORIGIN, scale: element.sceneNode.world.scale }, 'auto', true)]
        : [];
      return { ...DEFAULT_BODY_DESC, friction, bounce, layers: ['default'], shapes };
    };
    const link = new BodyLink(element, { desc });
    const update = (): void => {
      fittedModel = slot.take((options = describe()));
      link.changed();
    };
    addController(element, {
      onAttach: () => link.onAttach(),
      onEnable: update,
      onEdit: update,
      onDisable: () => link.changed(),
      onDetach() {
        link.onDetach();
        fittedModel = slot.take(null);
      },
    });
  }
}
