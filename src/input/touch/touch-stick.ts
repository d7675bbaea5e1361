import { css, type CSSResult } from 'lit';
import { attribute } from '../../core/attributes/attribute.js';
import { name } from '../../core/attributes/parsers.js';
import { element } from '../../core/elements/dom.js';
import type { Point } from '../../math/vector.js';
import { pastDeadZone } from '../devices/dead-zone.js';
import { TouchControl } from './touch-control.js';

/** The knob's travel, as a fraction of the base's radius. */
const TRAVEL = 0.7;
/** As a fraction of that travel. */
const DEAD_ZONE = 0.12;
/** The knob's width, as a fraction of the base's. */
const KNOB = 0.44;

const styles = css`
  :host {
    left: var(--gap);
    bottom: var(--gap);
    width: var(--stick);
  }
  :host(:state(right)) {
    left: auto;
    right: var(--gap);
  }
  /* A thumb lands without looking. */
  :host::before {
    content: '';
    position: absolute;
    inset: -12%;
    border-radius: inherit;
  }
  svg {
    position: absolute;
    inset: 0;
    fill: none;
    stroke: currentColor;
    stroke-width: 2.5;
    stroke-linecap: round;
    stroke-linejoin: round;
    opacity: 0.7;
  }
  [part='knob'] {
    position: relative;
    width: ${KNOB * 100}%;
    aspect-ratio: 1;
    border-radius: 50%;
    background: linear-gradient(transparent 30%, rgb(20 26 38 / 22%)) var(--ink);
    box-shadow: 0 3px 8px rgb(0 0 0 / 40%);
    opacity: 0.88;
    transition: translate 0.12s ease-out;
  }
  :host(:state(pressed)) [part='knob'] {
    opacity: 1;
    transition: none;
  }
`;

/**
 * An on-screen stick, shown on touch screens. It sits at the bottom left; a second one, or one for `look`, at the bottom
 * right. Place and size it with CSS.
 *
 * @tag touch-stick
 * @csspart base - The disc.
 * @csspart knob - What follows the finger.
 * @cssprop --touch-color - The colour of the ring and the knob.
 */
export class TouchStick extends TouchControl {
  /** The axis action that it drives. */
  @attribute(name('the name of an action'), { setting: true }) accessor action: string | null = 'move';

  protected get styles(): CSSResult {
    return styles;
  }

  protected face(): Element[] {
    const arrows = element('path', { d: 'M-5-34l5-5 5 5M-5 34l5 5 5-5M-34-5l-5 5 5 5M34-5l5 5-5 5' });
    const ring = element('svg', { viewBox: '-50 -50 100 100', 'aria-hidden': 'true' }, arrows);
    return [ring, element('div', { part: 'knob' })];
  }

  protected follow(finger: Point | null): Point | null {
    const { x = 0, y = 0 } = finger ?? {};
    const reach = Math.max(TRAVEL, Math.sqrt(x * x + y * y));
    const percent = (part: number): string => `${((part / reach) * TRAVEL * 50) / KNOB}%`;
    const knob = this.shadowRoot?.querySelector<HTMLElement>('[part=knob]');
    if (knob) knob.style.translate = `${percent(x)} ${percent(-y)}`;
    return pastDeadZone(x / reach, y / reach, DEAD_ZONE);
  }
}
