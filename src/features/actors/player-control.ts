import { attribute } from '../../core/attributes/attribute.js';
import { number } from '../../core/attributes/parsers.js';
import { KitElement } from '../../core/elements/element.js';
import type { SaveHints } from '../../state/saves/hints.js';
import { BodyElement } from '../bodies/body-element.js';
import { PlayerSystem } from './player-system.js';

/**
 * Lets a player drive its parent, a character or a body, at the parent's `speed` and relative to the view. The `move`
 * action walks, and `jump` makes a character jump.
 *
 * @tag player-control
 */
export class PlayerControl extends KitElement {
  /** @internal */
  static readonly saveHints: SaveHints = { parentKey: 'player' };

  /** Whose input it follows, counting from 1. */
  @attribute(number({ min: 1, whole: true })) accessor player = 1;

  protected override missingParent(): string | null {
    return this.kitParent instanceof BodyElement ? null : 'a <character-body> or a <rigid-body>';
  }

  protected override refusesChild(): boolean {
    return true;
  }

  protected override onEnable(): void {
    const parent = this.kitParent;
    if (parent instanceof BodyElement) this.runtime.system(PlayerSystem).add(this, parent);
  }

  protected override onEdit(): void {
    this.onEnable();
  }

  protected override onDisable(): void {
    this.runtime.system(PlayerSystem).delete(this);
  }
}
