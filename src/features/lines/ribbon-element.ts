import { attribute } from '../../core/attributes/attribute.js';
import { color } from '../../core/attributes/color.js';
import { boolean, number } from '../../core/attributes/parsers.js';
import { LazyPart } from '../../core/loading/lazy-part.js';
import { LazySystem } from '../../core/runtime/lazy-system.js';
import { SceneElement } from '../../scene/scene-element.js';

export const ribbons = new LazySystem(new LazyPart('the code for lines and trails', () => import('./ribbons.js')));

/** What lines and trails share. */
export abstract class RibbonElement extends SceneElement {
  /** @internal */
  static override readonly cosmetic = true;

  /** In metres. It is never drawn thinner than a pixel, but fainter. */
  @attribute(number({ min: 0 })) accessor width = 0.1;

  /** The width at its end. By default, `width`. */
  @attribute(number({ min: 0 })) accessor endWidth: number | null = null;

  /** Any CSS colour. Lights do not change it. */
  @attribute(color()) accessor color = 'white';

  /** The colour at its end. By default a line keeps its `color`, and a trail fades out. */
  @attribute(color()) accessor endColor: string | null = null;

  /** From 0 to 1. */
  @attribute(number({ min: 0, max: 1 })) accessor opacity = 1;

  /** It faces its own +Y and not the camera, so that it can lie on the ground. */
  @attribute(boolean()) accessor flat = false;

  protected override onEnable(): void {
    ribbons.use(this.runtime, (system) => system.update(this));
  }

  protected override onEdit(): void {
    this.onEnable();
  }

  protected override onDisable(): void {
    this.onEnable();
  }
}
