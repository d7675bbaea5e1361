import type { CSSResult } from 'lit';
import { attribute } from '../../core/attributes/attribute.js';
import { name } from '../../core/attributes/parsers.js';
import { KitElement } from '../../core/elements/element.js';
import { ancestorOf } from '../../core/elements/tree.js';
import { isAlone, isFocused } from '../../input/devices/focus.js';
import { Hud } from './hud.js';
import { card, centred, hideable, inner, padded, closed } from './panel-styles.js';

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
 */
export class HudPanel extends KitElement {
  /** @internal */
  static override readonly cosmetic = true;

  /** The condition, as an expression. Without it, the panel is always shown. */
  @attribute(name('an expression')) accessor test: string | null = null;

  /** The enclosing panel. @internal */
  panel: HudPanel | null = null;

  readonly #root = this.attachShadow({ mode: 'open' });
  #open = false;
  #resizes: ResizeObserver | null = null;
  /** True if the panel set its own `tabindex`, rather than the page. */
  #madeFocusable = false;

  /** Whether it is shown. Also `:state(open)`. */
  get open(): boolean {
    return this.#open;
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
    const { test } = this;
    this.panel = ancestorOf(this, HudPanel);
    // An alert reads out all that appears inside it, so one within it would be read twice.
    const announced = this.parentElement?.closest('hud-panel[test]:not([role])');
    this.elementRecord.internals.role = test && !announced ? 'alert' : null;
    (this.#resizes ??= new ResizeObserver(() => this.#updateTabIndex())).observe(this);
    this.#updateStyles();
    this.runtime.system(Hud).add({
      element: this,
      attribute: 'test',
      text: test ?? 'true',
      panel: this.panel,
      show: (value) => this.#show(Boolean(value)),
    });
  }

  protected override onEdit(): void {
    this.onEnable();
  }

  protected override onDisable(): void {
    this.runtime.system(Hud).delete(this);
    this.#resizes?.disconnect();
    this.#show(false);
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
    this.#open = open;
    this.elementRecord.setState('open', open);
    this.#updateStyles();
    if (open && (isFocused(stage) || (isAlone(stage) && activeElement === document.body))) {
      this.querySelector<HTMLElement>('[autofocus]')?.focus({ preventScroll: true });
    }
    return open;
  }

  #updateStyles(): void {
    this.#adoptStyles(...(this.#open ? [this.panel ? inner : card, hideable] : [closed]));
    if (!this.#open || this.panel) return;
    const { margin, padding, inset, boxShadow } = getComputedStyle(this);
    // Look for a CSS reset. If the card's shadow is gone, the page has restyled the panel on purpose.
    if (margin !== '0px' || padding !== '0px' || boxShadow === 'none') return;
    // Browsers indent a <menu>, so only a universal rule leaves this probe without padding.
    const probe = this.appendChild(document.createElement('menu'));
    if (getComputedStyle(probe).padding === '0px')
      this.#adoptStyles(card, hideable, padded, ...(inset === '0px' ? [centred] : []));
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
