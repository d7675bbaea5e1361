import { addController, type Controller } from '../../core/elements/controllers.js';
import { BodyLink } from '../../physics/bodies/body-link.js';
import type { Body, BodyOwner } from '../../physics/bodies/body.js';
import type { SceneElement } from '../../scene/scene-element.js';

/** Gives an element a physics body, and has it reconciled whenever the element is enabled, edited or disabled. */
export class BodyController extends BodyLink implements Controller {
  constructor(element: SceneElement, owner: BodyOwner) {
    super(element, owner);
    addController(element, this);
  }

  /** The body, with any pending impulses applied. */
  get current(): Body {
    if (!this.body.pushes.length) return this.body;
    // Right after `append`, the body is in no physics system until the commit queue is applied.
    if (!this.body.physics) this.body.element.elementRecord.host?.commitQueue.apply();
    this.body.physics?.catchUp();
    return this.body;
  }

  onEnable(): void {
    this.changed();
  }

  onEdit(): void {
    this.changed();
  }

  onDisable(): void {
    this.changed();
  }
}
