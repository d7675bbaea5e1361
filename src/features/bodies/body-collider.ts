import type { KitElement } from '../../core/elements/element.js';
import { ShapeElement } from '../../scene/shapes/shape-element.js';
import type { ShapeRole } from '../../scene/shapes/shape-source.js';
import { RigidBody } from './rigid-body.js';

/**
 * An invisible collider for the body that it is in. If a body has any, they replace the colliders from its visible
 * shapes.
 *
 * @tag body-collider
 */
export class BodyCollider extends ShapeElement {
  /** @internal */
  get shapeRole(): ShapeRole {
    return 'collider';
  }

  protected override missingParent(): string | null {
    return this.sceneNode.carrier?.element instanceof RigidBody ? null : 'a <rigid-body> or a <destroyable-prop>';
  }

  protected override refusesChild(child: KitElement): boolean {
    return child instanceof ShapeElement;
  }
}
