import { css } from 'lit';
import { attribute } from '../../core/attributes/attribute.js';
import { boolean, number, vector } from '../../core/attributes/parsers.js';
import { ZERO, type Vector } from '../../math/vector.js';
import { SceneElement } from '../../scene/scene-element.js';
import { attachStyled } from '../overlay/shadow-root.js';
import { Labels } from './labels.js';

const styles = css`
  :host {
    position: absolute;
    left: 0;
    top: 0;
    width: max-content;
    /* The stage moves it with "transform", which leaves this to the page. */
    translate: -50% -50%;
    pointer-events: none !important;
  }
  :host(:not(:state(shown))) {
    visibility: hidden;
  }
  :host([hidden]:state(shown)) {
    display: block;
  }
  ::slotted(:is(a, button, input, select, textarea, label, details, form, [tabindex])) {
    pointer-events: auto;
  }
`;

/**
 * HTML that is centred on its parent in the scene, and follows it. Style it with CSS: `translate: -50% -100%` puts it
 * above that point. It has `:state(shown)` while it is in view.
 *
 * @tag world-label
 * @slot - What it shows.
 */
export class WorldLabel extends SceneElement {
  /** @internal */
  static override readonly cosmetic = true;

  /** Hides the label while anything but its parent is drawn in front of its point. */
  @attribute(boolean()) accessor occlude = false;

  /** An offset in metres along the world's axes, so that the label stays above a parent that rolls. */
  @attribute(vector()) accessor offset: Vector = ZERO;

  /** Metres from the camera past which it is hidden; 0 for no limit. */
  @attribute(number({ min: 0 })) accessor drawDistance = 0;

  override connectedCallback(): void {
    super.connectedCallback();
    if (!this.shadowRoot) attachStyled(this, styles, 'slot');
  }

  protected override onEnable(): void {
    this.runtime.system(Labels).set(this);
  }

  protected override onEdit(): void {
    this.onEnable();
  }

  protected override onDisable(): void {
    this.runtime.system(Labels).delete(this);
  }
}
