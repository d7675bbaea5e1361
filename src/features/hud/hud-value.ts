import { css } from 'lit';
import { attribute } from '../../core/attributes/attribute.js';
import { name, number } from '../../core/attributes/parsers.js';
import { KitElement } from '../../core/elements/element.js';
import { ancestorOf } from '../../core/elements/tree.js';
import { toText, type Value } from '../../expressions/value.js';
import { attachStyled } from '../overlay/shadow-root.js';
import { HudPanel } from './hud-panel.js';
import { Hud } from './hud.js';

const styles = css`
  :host {
    /* Digits of one width keep a timer from shaking the words after it. */
    font-variant-numeric: tabular-nums;
    font-weight: 700;
    /* A minus sign stays before its digits in text that runs from right to left. */
    unicode-bidi: plaintext;
  }
  :host(:state(disabled)) {
    display: none;
  }
`;

/**
 * Shows the value of an expression as live text.
 *
 * @tag hud-value
 */
export class HudValue extends KitElement {
  /** @internal */
  static override readonly cosmetic = true;

  /** An expression, such as `score` or `ceil(30 - time)`. */
  @attribute(name('an expression')) accessor value: string | null = null;

  /** The number of digits after the decimal point. By default, as many as the number needs. */
  @attribute(number({ min: 0, max: 20, whole: true })) accessor digits: number | null = null;

  #textNode: Text | null = null;
  #shown: Value | undefined;

  protected override onAttach(): void {
    if (this.shadowRoot) return;
    attachStyled(this, styles, 'slot');
    // A timer in a panel would otherwise have the panel read out again on every tick.
    this.elementRecord.internals.ariaLive = 'off';
  }

  protected override onEnable(): void {
    const hud = this.runtime.system(Hud);
    this.#shown = undefined;
    if (this.value) {
      const panel = ancestorOf(this, HudPanel);
      hud.add({ element: this, attribute: 'value', text: this.value, panel, show: (value) => this.#show(value) });
      return;
    }
    hud.delete(this);
    this.#textNode?.remove();
    this.elementRecord.report({ attribute: 'value', text: 'is missing; expected an expression, such as a variable.' });
  }

  protected override onEdit(): void {
    this.onEnable();
  }

  protected override onDisable(): void {
    this.runtime.system(Hud).delete(this);
  }

  protected override refusesChild(): boolean {
    return true;
  }

  #show(value: Value | undefined): boolean {
    if (value !== undefined && value === this.#shown) return false;
    this.#shown = value;
    const text = this.#format(value ?? null);
    if (this.#textNode?.parentNode !== this) {
      // Text that the page put inside is a placeholder, which the value replaces.
      this.#textNode = this.firstChild instanceof Text ? this.firstChild : this.appendChild(new Text());
    }
    if (this.#textNode.data !== text) this.#textNode.data = text;
    return false;
  }

  #format(value: Value): string {
    if (typeof value !== 'number' || this.digits === null) return toText(value);
    return value.toFixed(this.digits).replace(/^-(?=[0.]+$)/, '');
  }
}
