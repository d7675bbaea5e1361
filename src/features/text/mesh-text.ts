import { attribute } from '../../core/attributes/attribute.js';
import { color } from '../../core/attributes/color.js';
import { boolean, keyword, name, number } from '../../core/attributes/parsers.js';
import { LazyPart } from '../../core/loading/lazy-part.js';
import { LazySystem } from '../../core/runtime/lazy-system.js';
import { SceneElement } from '../../scene/scene-element.js';

export const texts = new LazySystem(new LazyPart('the code for <mesh-text>', () => import('./texts.js')));

/**
 * Draws its text content in the scene, facing +Z, in the page's fonts. A line break or a `<br>` starts a new line, and
 * a `<hud-value>` inside it shows a live value.
 *
 * @tag mesh-text
 */
export class MeshText extends SceneElement {
  /** @internal */
  static override readonly cosmetic = true;

  /** The font size, in metres. */
  @attribute(number({ above: 0 })) accessor size = 0.5;

  /** Any CSS colour. Lights do not change it, and emoji keep their own. */
  @attribute(color()) accessor color = 'white';

  /** From 0 to 1. */
  @attribute(number({ min: 0, max: 1 })) accessor opacity = 1;

  /** Which part of each line is at its position. */
  @attribute(keyword('left', 'center', 'right')) accessor align: 'left' | 'center' | 'right' = 'center';

  /** It faces the camera, whatever its rotation. */
  @attribute(boolean()) accessor billboard = false;

  /** A style, a weight and font families, as in CSS: `italic bold Georgia, serif`. By default, its CSS font. */
  @attribute(name('a font')) accessor font: string | null = null;

  /** Lines wrap at this width, in metres; 0 for no limit. */
  @attribute(number({ min: 0 })) accessor maxWidth = 0;

  /** The distance between lines, as a multiple of `size`. */
  @attribute(number({ above: 0 })) accessor lineHeight = 1.2;

  /** The colour of an outline round each letter. */
  @attribute(color()) accessor stroke: string | null = null;

  /** The width of that outline, as a fraction of `size`. */
  @attribute(number({ min: 0, max: 0.15 })) accessor strokeWidth = 0.07;

  /** It is drawn in front of everything, also through walls. */
  @attribute(boolean()) accessor inFront = false;

  override connectedCallback(): void {
    super.connectedCallback();
    // A shadow root with no slot keeps the browser from showing the text too.
    if (!this.shadowRoot) this.attachShadow({ mode: 'open' });
  }

  protected override onEnable(): void {
    texts.use(this.runtime, (system) => system.update(this));
  }

  protected override onEdit(): void {
    this.onEnable();
  }

  protected override onDisable(): void {
    this.onEnable();
  }
}
