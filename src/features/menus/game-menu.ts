import { attribute } from '../../core/attributes/attribute.js';
import { words } from '../../core/attributes/parsers.js';
import { command } from '../../core/elements/commands.js';
import { KitElement } from '../../core/elements/element.js';
import { menus } from './lazy.js';

declare module '../../core/runtime/events.js' {
  interface EventDetails {
    'menu-open': null;
    'menu-close': null;
  }
}

/**
 * A whole pause menu: resume, restart, volumes, quality, full screen and rebinding, all remembered. Escape, P, a
 * gamepad's Start button or its own button opens it. A child with a `slot` replaces one of its texts.
 *
 * @tag game-menu
 * @slot - The page's own buttons, links and settings.
 * @slot heading - The heading, in place of "Paused".
 * @csspart opener - The button in the stage's corner.
 * @csspart backdrop - What covers the game.
 * @csspart card - The menu's box.
 * @csspart heading - Its heading.
 * @csspart button - Each button. It is also `resume`, `restart`, `controls`, `reset` or `back`.
 * @csspart setting - The row of a setting.
 * @csspart slider - A volume slider.
 * @csspart choice - A button for a quality, or for full screen. It is also `chosen` while it is on.
 * @csspart binding - The button that rebinds a control. It is also `conflict` or `listening`.
 * @csspart key - A key or a gamepad button.
 * @cssprop --hud-background - The card's background.
 * @cssprop --hud-color - The colour of its text.
 * @cssprop --hud-accent - The colour of its main button and its sliders.
 * @cssprop --hud-backdrop - The colour that dims the game.
 * @fires menu-open - It has opened.
 * @fires menu-close - It has closed.
 */
export class GameMenu extends KitElement {
  /** @internal */
  static override readonly cosmetic = true;

  /** What to leave out. */
  @attribute(words<string>('opener', 'restart', 'volume', 'quality', 'fullscreen', 'controls'), { setting: true })
  accessor without: readonly string[] | null = null;

  /**
   * It hides the children until the menu's code has loaded.
   * @internal
   */
  readonly root = this.attachShadow({ mode: 'open' });

  /** Whether it is open. Also `:state(open)`. */
  get open(): boolean {
    return menus.existing(this.elementRecord.runtime)?.isOpen(this) ?? false;
  }

  /** Opens it, and pauses the game. */
  @command({ local: true }) show(): void {
    this.#setOpen(true);
  }

  /** Closes it. The game goes on, unless it was paused before. */
  @command({ local: true }) close(): void {
    this.#setOpen(false);
  }

  protected override onEnable(): void {
    menus.use(this.runtime, (system) => system.updateMenu(this));
  }

  protected override onEdit(): void {
    this.onEnable();
  }

  protected override onDisable(): void {
    menus.existing(this.runtime)?.updateMenu(this);
  }

  #setOpen(open: boolean): void {
    const { host } = this.elementRecord;
    if (host) menus.use(host, (system) => system.setOpen(this, open));
  }
}
