import { css, type CSSResult } from 'lit';
import { attribute } from '../../core/attributes/attribute.js';
import { name } from '../../core/attributes/parsers.js';
import { element } from '../../core/elements/dom.js';
import type { Point } from '../../math/vector.js';
import { TouchControl } from './touch-control.js';

const HELD = { x: 1, y: 0 };

const styles = css`
  :host {
    --button: clamp(56px, 17vmin, 78px);
    --column: 0;
    --row: 0.25;
    --floor: 0px;
    right: calc(var(--gap) + var(--column) * var(--button));
    bottom: calc(var(--gap) + var(--floor) + var(--row) * var(--button));
    width: var(--button);
    font:
      700 calc(var(--button) * 0.22) / 1 var(--stage-font, system-ui),
      sans-serif;
    letter-spacing: 0.04em;
    text-align: center;
    text-transform: uppercase;
  }
  :host(:nth-of-type(2)) {
    --column: 1.2;
    --row: 0;
  }
  :host(:nth-of-type(3)) {
    --row: 1.4;
  }
  :host(:nth-of-type(4)) {
    --column: 1.2;
    --row: 1.15;
  }
  :host(:state(raised)) {
    --floor: calc(var(--stick) * 1.15);
  }
  [part='base'] {
    transition: scale 0.08s;
  }
  :host(:state(pressed)) [part='base'] {
    background: var(--ink);
    color: rgb(20 26 38);
    scale: 0.92;
  }
`;

/**
 * An on-screen button, shown on touch screens. Up to four arrange themselves at the bottom right; place and size them
 * with CSS.
 *
 * @tag touch-button
 * @slot - Its label. Without one it shows the action's name.
 * @csspart base - The disc.
 * @cssprop --touch-color - The colour of the ring and the label.
 */
export class TouchButton extends TouchControl {
  /** The action that it presses. */
  @attribute(name('the name of an action'), { setting: true }) accessor action: string | null = 'jump';

  protected get styles(): CSSResult {
    return styles;
  }

  protected face(): Element[] {
    return [element('slot')];
  }

  protected follow(finger: Point | null): Point | null {
    return finger && HELD;
  }

  protected override onEnable(): void {
    super.onEnable();
    this.elementRecord.internals.role = 'button';
  }

  protected override onEdit(): void {
    super.onEdit();
    this.shadowRoot?.querySelector('slot')?.replaceChildren(this.action ?? '');
  }
}
