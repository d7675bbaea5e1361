import type { CSSResult } from 'lit';
import { attribute } from '../../core/attributes/attribute.js';
import { boolean, name } from '../../core/attributes/parsers.js';
import { command } from '../../core/elements/commands.js';
import { KitElement } from '../../core/elements/element.js';
import { ancestorOf } from '../../core/elements/tree.js';
import { Attention } from '../../input/attention.js';
import { isAlone, isFocused } from '../../input/devices/focus.js';
import { InputSystem } from '../../input/input-system.js';
import { Hud } from './hud.js';
import { CONTROL, focus } from './lazy.js';
import { card, centred, hideable, inner, padded, closed } from './panel-styles.js';

const FRESH_STARTS = ['stage-start', 'state-load'];
const SCROLLING_KEYS = /^(Arrow|Page|Home|End)/;

/**
 * HTML that is shown while an expression is true. By default it is a card in the middle of the stage. Screen readers
 * announce it when it appears, and an `autofocus` control in it takes the focus from the game.
 *
 * @tag hud-panel
 * @slot - What it shows.
 * @cssprop --hud-background - The card's background.
 * @cssprop --hud-color - The colour of its text.
 * @cssprop --hud-accent - The background of its buttons.
 * @cssprop --hud-backdrop - The colour that dims the game behind a `pause` panel.
 */
export class HudPanel extends KitElement {
  /** @internal */
  static override readonly cosmetic = true;

  /** The condition, as an expression. Without it, the panel is always shown. */
  @attribute(name('an expression')) accessor test: string | null = null;

  /** The game waits while it is open, as for a title or an ending. Resuming the stage closes it. */
  @attribute(boolean()) accessor pause = false;

  /** The enclosing panel. @internal */
  panel: HudPanel | null = null;

  readonly #root = this.attachShadow({ mode: 'open' });
  #open = false;
  /** True from `close()` until its test fails. */
  #dismissed = false;
  #resizes: ResizeObserver | null = null;
  /** True if the panel set its own `tabindex`, rather than the page. */
  #madeFocusable = false;

  /** Whether it is shown. Also `:state(open)`. */
  get open(): boolean {
    return this.#open;
  }

  /** Closes it until `show()`, or until its test fails and holds again. */
  @command({ local: true }) close(): void {
    this.#dismiss(true);
  }

  /** Opens it again after `close()`, if its test holds. */
  @command({ local: true }) show(): void {
    this.#dismiss(false);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    if (!this.#root.firstChild) {
      this.#root.append(document.createElement('slot'));
      this.addEventListener('keydown', (event) => this.#keepScrollKeys(event));
    }
    this.#updateStyles();
  }

  protected override onEnable(): void {
    const { test, runtime } = this;
    this.panel = ancestorOf(this, HudPanel);
    // An alert reads out all that appears inside it, so one within it would be read twice.
    const announced = this.parentElement?.closest('hud-panel[test]:not([role])');
    this.elementRecord.internals.role = test && !announced ? 'alert' : null;
    (this.#resizes ??= new ResizeObserver(() => this.#updateTabIndex())).observe(this);
    this.#updateStyles();
    for (const type of FRESH_STARTS) runtime.stage.addEventListener(type, this.#reopen);
    if (this.pause || this.querySelector(CONTROL)) focus.use(runtime);
    if (this.#open) this.#holdGame();
    runtime.system(Hud).add({
      element: this,
      attribute: 'test',
      text: test ?? 'true',
      panel: this.panel,
      always: this.pause,
      show: (value) => this.#show(this.#opensFor(Boolean(value))),
    });
  }

  protected override onEdit(): void {
    this.onEnable();
  }

  protected override onDisable(): void {
    this.runtime.system(Hud).delete(this);
    for (const type of FRESH_STARTS) this.runtime.stage.removeEventListener(type, this.#reopen);
    this.#resizes?.disconnect();
    this.#dismissed = false;
    this.#show(false);
  }

  /** A panel without a test, such as a title, stays closed when the player plays again. */
  readonly #reopen = (): void => {
    if (this.test && this.#dismissed && !this.runtime.resimulating) this.show();
  };

  #dismiss(dismissed: boolean): void {
    this.#dismissed = dismissed;
    this.elementRecord.runtime?.system(Hud).update(this);
  }

  #opensFor(holds: boolean): boolean {
    const { runtime } = this;
    const attention = runtime.system(Attention);
    if (!holds) this.#dismissed = false;
    else if (attention.holders.has(this) && attention.overruled) this.#dismissed = true;
    // A replay has the player's answer already, and must not stop to ask the viewer.
    return holds && !this.#dismissed && !(this.pause && runtime.system(InputSystem).feed?.replaying);
  }

  #holdGame(): void {
    const attention = this.runtime.system(Attention);
    if (this.#open && this.pause) attention.hold(this, true);
    else attention.release(this);
  }

  #show(open: boolean): boolean {
    if (open === this.#open) return false;
    const { stage } = this.runtime;
    const { activeElement = null } = this.getRootNode() as Partial<DocumentOrShadowRoot>;
    // Otherwise the focus would move to the body, and with several stages keys would no longer reach this one.
    if (!open && activeElement instanceof HTMLElement && this.contains(activeElement)) {
      // `stage.focus()` does nothing while the focus is already inside the stage.
      activeElement.blur();
      stage.focus({ preventScroll: true });
    }
    // A nested panel is no longer updated, and must not keep the game waiting unseen.
    if (!open) for (const nested of this.querySelectorAll('hud-panel')) if (nested.pause) nested.#show(false);
    this.#open = open;
    this.elementRecord.setState('open', open);
    this.#updateStyles();
    this.#holdGame();
    if (open && (isFocused(stage) || (isAlone(stage) && activeElement === document.body))) {
      this.querySelector<HTMLElement>('[autofocus]')?.focus({ preventScroll: true });
    }
    if (this.pause || this.querySelector(CONTROL) || focus.existing(this.runtime))
      focus.use(this.runtime, (system) => {
        this.#updateStyles();
        system.panelChanged(this);
      });
    return open;
  }

  #updateStyles(): void {
    const screen = (this.pause && focus.existing(this.elementRecord.runtime)?.screenStyles) || [];
    this.#adoptStyles(...(this.#open ? [...(this.panel ? [inner] : [card, ...screen]), hideable] : [closed]));
    if (!this.#open || this.panel) return;
    const { margin, padding, inset, boxShadow } = getComputedStyle(this);
    // Look for a CSS reset. If the card's shadow is gone, the page has restyled the panel on purpose.
    if (margin !== '0px' || padding !== '0px' || boxShadow === 'none') return;
    // Browsers indent a <menu>, so only a universal rule leaves this probe without padding.
    const probe = this.appendChild(document.createElement('menu'));
    if (getComputedStyle(probe).padding === '0px')
      this.#adoptStyles(card, ...screen, hideable, padded, ...(inset === '0px' ? [centred] : []));
    probe.remove();
  }

  #adoptStyles(...styles: CSSResult[]): void {
    this.#root.adoptedStyleSheets = styles.flatMap(({ styleSheet }) => styleSheet ?? []);
  }

  get #scrolls(): boolean {
    const overflows = this.scrollHeight > this.clientHeight || this.scrollWidth > this.clientWidth;
    return overflows && /auto|scroll/.test(getComputedStyle(this).overflow);
  }

  /** Makes a scrolling panel focusable, since not every browser lets Tab reach a scroll container. */
  #updateTabIndex(): void {
    const wanted = this.#scrolls;
    if (wanted === this.#madeFocusable || (wanted && this.hasAttribute('tabindex'))) return;
    this.#madeFocusable = wanted;
    if (wanted) this.tabIndex = 0;
    else this.removeAttribute('tabindex');
  }

  /** Keeps scrolling keys from the game, which would cancel their default action. */
  #keepScrollKeys(event: KeyboardEvent): void {
    const { key, target } = event;
    if ((SCROLLING_KEYS.test(key) || (key === ' ' && target === this)) && this.#scrolls) event.stopPropagation();
  }
}
