import type { Form } from '../../assets/geometry/model-fit.js';
import { addController } from '../../core/elements/controllers.js';
import { ORIGIN } from '../../math/pose.js';
import type { SceneElement } from '../../scene/scene-element.js';
import { ShapeSlot, type ShapeOptions } from '../../scene/shapes/shape-slot.js';
import { BodyLink } from '../bodies/body-link.js';
import { PLAIN_BODY, type BodyPlan } from '../bodies/body.js';
import { solidOf } from './collider-shape.js';

/** How a plugin's element collides. The values mean what the attributes of `<rigid-body>` do. */
export interface ColliderOptions extends ShapeOptions {
  readonly friction?: number;
  readonly bounce?: number;
}

/** Makes an element a fixed body with one collider. Ray casts hit it, and it fires the collision events. */
export class ColliderController {
  /** @param describe - Called when the element joins and after each change of an attribute. Null is no collider. */
  constructor(element: SceneElement, describe: () => ColliderOptions | null) {
    const slot = new ShapeSlot(element);
    let options: ColliderOptions | null = null;
    let form: Form | null = null;
    const plan = (): BodyPlan => {
      const { friction = PLAIN_BODY.friction, bounce = PLAIN_BODY.bounce } = options ?? {};
      const solids = form ? [solidOf(form, { ...ORIGIN, scale: element.node.world.scale }, 'auto', true)] : [];
      return { ...PLAIN_BODY, friction, bounce, layers: ['default'], solids };
    };
    const link = new BodyLink(element, { plan });
    const update = (): void => {
      form = slot.take((options = describe()));
      link.changed();
    };
    addController(element, {
      placed: () => link.placed(),
      joined: update,
      edited: update,
      left: () => link.changed(),
      released() {
        link.released();
        form = slot.take(null);
      },
    });
  }
}
