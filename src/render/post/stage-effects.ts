import { attribute } from '../../core/attributes/attribute.js';
import { color } from '../../core/attributes/color.js';
import { keyword, number, switchOr } from '../../core/attributes/parsers.js';
import { KitElement } from '../../core/elements/element.js';
import { SceneElement } from '../../scene/scene-element.js';
import { suggestsUnclosedTag } from '../unclosed-tags.js';
import { PostProcessing } from './post-processing.js';

const STRENGTH = switchOr(number({ min: 0, max: 10 }), 1, null);
const FACTOR = number({ min: 0 });

export const TONE_MAPPINGS = ['neutral', 'aces', 'agx', 'reinhard', 'none'] as const;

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
  @attribute(FACTOR) accessor exposure = 1;

  /** The curve that fits bright light to the screen. `none` clips it at white. */
  @attribute(keyword(...TONE_MAPPINGS)) accessor toneMapping: (typeof TONE_MAPPINGS)[number] = 'neutral';

  /** Multiplies the strength of colours: 0 is black and white. */
  @attribute(FACTOR) accessor saturation = 1;

  /** Multiplies each colour's distance from middle grey. */
  @attribute(FACTOR) accessor contrast = 1;

  /** A CSS colour that multiplies the picture. Its alpha is its strength. */
  @attribute(color()) accessor tint: string | null = null;

  /** How much the corners are darkened, from 0 to 1. With no value it is 0.5. */
  @attribute(switchOr(number({ min: 0, max: 1 }), 0.5, null)) accessor vignette: number | null = null;

  /** Draws the scene in square blocks of this many CSS pixels. With no value it is 4. */
  @attribute(switchOr(FACTOR, 4, null)) accessor pixelate: number | null = null;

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
