import { attribute } from '../../core/attributes/attribute.js';
import { number, switchOr } from '../../core/attributes/parsers.js';
import { KitElement } from '../../core/elements/element.js';
import { SceneElement } from '../../scene/scene-element.js';
import { suggestsUnclosedTag } from '../unclosed-tags.js';
import { PostProcessing } from './post-processing.js';

const STRENGTH = switchOr(number({ min: 0, max: 10 }), 1, null);

/**
 * Post-processing for the 3D layer. If there are several, the newest applies.
 *
 * @tag stage-effects
 */
export class StageEffects extends KitElement {
  /** @internal */
  static override readonly cosmetic = true;

  /** The strength of the halo around emissive and very bright surfaces. With no value it is 1. */
  @attribute(STRENGTH) accessor bloom: number | null = null;

  /**
   * The strength of ambient occlusion, which darkens where surfaces meet, whatever the lights. With no value it is 1.
   */
  @attribute(STRENGTH) accessor contactShadows: number | null = null;

  /** Multiplies all light, as a camera's exposure does: 2 is one stop brighter. */
  @attribute(number({ min: 0 })) accessor exposure = 1;

  protected override refusesChild(child: KitElement): boolean {
    return suggestsUnclosedTag(child) || child instanceof SceneElement;
  }

  protected override onEnable(): void {
    this.runtime.system(PostProcessing).set(this);
  }

  protected override onEdit(): void {
    this.runtime.system(PostProcessing).set(this);
  }

  protected override onDisable(): void {
    this.runtime.system(PostProcessing).delete(this);
  }
}
