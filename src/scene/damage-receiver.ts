import { KitElement } from '../core/elements/element.js';

/** A child that takes the damage dealt to its parent, such as `<hit-points>`. */
export abstract class DamageReceiver extends KitElement {
  /**
   * Returns true if the damage defeats its parent.
   * @internal
   */
  abstract absorb(owner: KitElement, amount: number, other: Element | null): boolean;
}

export function damageReceiverOf(owner: Element): DamageReceiver | undefined {
  return [...owner.children].find(
    (child): child is DamageReceiver => child instanceof DamageReceiver && !child.disabled,
  );
}
