import { attribute } from '../../core/attributes/attribute.js';
import { number, switchOr } from '../../core/attributes/parsers.js';
import { KitElement } from '../../core/elements/element.js';
import { SceneElement } from '../../scene/scene-element.js';
import { suggestsUnclosedTag } from '../unclosed-tags.js';
import { PostProcessing } from './post-processing.js';

const STRENGTH = switchOr(number({ min: 0, max: 10 }), 1, null);

/**
 * What is done to the 3D picture as a whole. Of several, the newest counts.
 *
 * @tag stage-effects
 */
export class StageEffects extends KitElement {
  /** @internal */
  static override readonly cosmetic = true;

  /** How strongly what glows or is brighter than white spreads its light. Alone it is 1. */
  @attribute(STRENGTH) accessor bloom: number | null = null;

  /** How dark it is where things meet, whatever the lights. Alone it is 1. */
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
