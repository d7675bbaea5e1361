import type { KitElement } from '../../core/elements/element.js';
import { ShapeElement } from '../../scene/shapes/shape-element.js';

/**
 * An invisible collider for the body that it is in. If a body has any, they replace the colliders from its visible
 * shapes.
 *
 * @tag body-collider
 */
export class BodyCollider extends ShapeElement {
  protected override missingParent(): string | null {
    const carrier = this.node.carrier?.element;
    return carrier && 'impulse' in carrier ? null : 'a <rigid-body> or a <destroyable-prop>';
  }

  protected override refusesChild(child: KitElement): boolean {
    return child instanceof ShapeElement;
  }
}
