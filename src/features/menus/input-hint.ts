import { attribute } from '../../core/attributes/attribute.js';
import { name, number } from '../../core/attributes/parsers.js';
import { KitElement } from '../../core/elements/element.js';
import { menus } from './lazy.js';

/**
 * Shows the control for an action on the device that was used last, as the player has bound it. It is hidden while that
 * device has none.
 *
 * @tag input-hint
 * @slot - What the action does, shown after the control.
 * @csspart key - A key, a gamepad button or a gesture.
 */
export class InputHint extends KitElement {
  /** @internal */
  static override readonly cosmetic = true;

  /** The action whose control it shows. */
  @attribute(name('the name of an action')) accessor action: string | null = null;

  /** The player's number, from 1. */
  @attribute(number({ min: 1, whole: true })) accessor player = 1;

  protected override onEnable(): void {
    menus.use(this.runtime, ({ hints }) => hints.update(this));
  }

  protected override onEdit(): void {
    this.onEnable();
  }

  protected override onDisable(): void {
    menus.existing(this.runtime)?.hints.update(this);
  }
}
