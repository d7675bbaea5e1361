import { css } from 'lit';
import { attribute } from '../core/attribute.js';
import { KitElement } from '../core/element.js';
import { name } from '../core/parsers.js';
import { ancestorOf } from '../core/tree.js';
import { isAlone, isFocused } from '../input/focus.js';
import { Hud } from './hud.js';

const card = css`
  :host {
    position: absolute;
    inset: 0;
    z-index: 1;
    box-sizing: border-box;
    width: fit-content;
    max-width: calc(100% - 2em);
    height: fit-content;
    max-height: calc(100% - 2em);
    margin: auto;
    padding: 1em 1.6em;
    overflow: auto;
    border: 1px solid rgb(255 255 255 / 18%);
    border-radius: 0.8em;
    background: var(--hud-background, rgb(14 19 30 / 90%));
    color: var(--hud-color, #f3f6fb);
    box-shadow: 0 0.3em 1.5em rgb(0 0 0 / 35%);
    text-align: center;
  }
  ::slotted(:is(h1, h2, h3, p)) {
    margin: 0.4em 0;
  }
  ::slotted(button) {
    min-height: 2.75em;
    margin: 0.5em 0.25em;
    padding: 0 1.4em;
    border: 1px solid transparent;
    border-radius: 1.4em;
    background: var(--hud-accent, #7fd4ff);
    color: #0e131e;
    font: inherit;
    font-weight: 700;
    cursor: pointer;
    outline-offset: 3px;
  }
`;

/** A page's own `display` must not show a panel that is shut. */
const shut = css`
  :host {
    display: none !important;
  }
`;

/** A panel in a panel is a part of that card. */
const inner = css`
  :host {
    display: block;
  }
`;

const hideable = css`
  :host([hidden]) {
    display: none;
  }
`;

/**
 * HTML that is shown while a test holds: a card in the middle of the stage, unless it is styled. Screen readers announce
 * it as it appears, and an `autofocus` control in it takes the focus from the game.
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

  /** An expression. Without it, the panel is always shown. */
  @attribute(name('an expression')) accessor test: string | null = null;

  /**
   * The panel around it.
   * @internal
   */
  panel: HudPanel | null = null;

  readonly #root = this.attachShadow({ mode: 'open' });
  #open = false;

  /** Whether it is shown. Also `:state(open)`. */
  get open(): boolean {
    return this.#open;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    if (!this.#root.firstChild) this.#root.append(document.createElement('slot'));
    this.#dress();
  }

  protected override joined(): void {
    const { test } = this;
    this.panel = ancestorOf(this, HudPanel);
    this.member.internals.role = test ? 'alert' : null;
    this.#dress();
    this.runtime.system(Hud).add({
      element: this,
      attribute: 'test',
      text: test ?? 'true',
      panel: this.panel,
      show: (value) => this.#show(Boolean(value)),
    });
  }

  protected override edited(): void {
    this.joined();
  }

  protected override left(): void {
    this.runtime.system(Hud).delete(this);
    this.#show(false);
  }

  #show(open: boolean): boolean {
    if (open === this.#open) return false;
    const { stage } = this.runtime;
    const { activeElement = null } = this.getRootNode() as Partial<DocumentOrShadowRoot>;
    // The focus would fall to the page, where keys no longer reach one stage of several.
    if (!open && activeElement instanceof HTMLElement && this.contains(activeElement)) {
      // A stage that has the focus somewhere inside it would leave it there.
      activeElement.blur();
      stage.focus({ preventScroll: true });
    }
    this.#open = open;
    this.member.setState('open', open);
    this.#dress();
    if (open && (isFocused(stage) || (isAlone(stage) && activeElement === document.body))) {
      this.querySelector<HTMLElement>('[autofocus]')?.focus({ preventScroll: true });
    }
    return open;
  }

  #dress(): void {
    const styles = this.#open ? [this.panel ? inner : card, hideable] : [shut];
    this.#root.adoptedStyleSheets = styles.flatMap(({ styleSheet }) => styleSheet ?? []);
  }
}
