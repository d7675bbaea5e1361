import type { KitElement } from '../../core/elements/element.js';
import { FormElement } from '../../scene/shapes/form-element.js';

/**
 * An unseen collider of the body that it is in. Any that are present replace those that the body's look would give.
 *
 * @tag body-collider
 */
export class BodyCollider extends FormElement {
  protected override missingParent(): string | null {
    const carrier = this.node.carrier?.element;
    return carrier && 'impulse' in carrier ? null : 'a <rigid-body> or a <destroyable-prop>';
  }

  protected override refusesChild(child: KitElement): boolean {
    return child instanceof FormElement;
  }
}
