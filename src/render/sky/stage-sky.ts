import { FileSlot } from '../../assets/cache/file-slot.js';
import { attribute } from '../../core/attributes/attribute.js';
import { color } from '../../core/attributes/color.js';
import { LARGEST_NUMBER } from '../../core/attributes/numbers.js';
import {
  boolean,
  name,
  number,
  parser,
  range,
  switchOr,
  type Parser,
  type Range,
} from '../../core/attributes/parsers.js';
import { KitElement } from '../../core/elements/element.js';
import { SceneElement } from '../../scene/scene-element.js';
import { suggestsUnclosedTag } from '../unclosed-tags.js';
import type { Panorama } from './panorama.js';
import { SkySystem, panoramaFiles } from './sky-system.js';

const DEFAULT_FOG: Range = Object.freeze({ min: 10, max: 100 });
/** Fog of density d, as in three's FogExp2, is 98% opaque at this many metres divided by d. */
const OPAQUE_AT = 2;

function fogRange(): Parser<Range | null> {
  return parser('the metres at which things vanish, like "60", or from where they fade, like "20..60"', (input) => {
    const read = range({ min: 0 }).parse(input);
    if (!read || read.min < read.max) return read;
    const metres = read.max < 1 ? OPAQUE_AT / read.max : read.max;
    return read.max ? Object.freeze({ min: 0, max: Math.min(metres, LARGEST_NUMBER) }) : null;
  });
}

/**
 * The sky: a colour or a panorama that also lights the scene, and fog. If there are several, the newest applies.
 *
 * @tag stage-sky
 * @fires load - The panorama has arrived. It does not bubble.
 * @fires error - It could not be loaded. It does not bubble.
 */
export class StageSky extends KitElement {
  /** @internal */
  static override readonly cosmetic = true;

  /** Any CSS colour, in place of the default sky and the stage's `background`. */
  @attribute(color()) accessor color: string | null = null;

  /** The colour of the horizon and the fog. Defaults to the sky's own. */
  @attribute(color()) accessor horizon: string | null = null;

  /** An equirectangular panorama: a Radiance `.hdr` file or an image. It is drawn, lights the scene and is reflected. */
  @attribute(name('an address')) accessor src: string | null = null;

  /** Multiplies the panorama's light. */
  @attribute(number({ min: 0 })) accessor intensity = 1;

  /** The panorama's rotation about Y, in degrees. */
  @attribute(number()) accessor angle = 0;

  /** Uses the panorama for lighting without drawing it. */
  @attribute(boolean()) accessor lightOnly = false;

  /**
   * Metres from the camera over which things fade: `20..60`, or `60` for `0..60`. With no value it is `10..100`. A
   * number under 1 is a density per metre.
   */
  @attribute(switchOr(fogRange(), DEFAULT_FOG, null)) accessor fog: Range | null = null;

  readonly #file = new FileSlot(this, 'src', panoramaFiles);

  /** @internal */
  get panorama(): Panorama | null {
    return this.#file.value;
  }

  protected override onAttach(): void {
    this.#file.point(this.src);
  }

  protected override refusesChild(child: KitElement): boolean {
    return suggestsUnclosedTag(child) || child instanceof SceneElement;
  }

  protected override onEnable(): void {
    this.onEdit();
  }

  protected override onEdit(): void {
    this.#file.point(this.src);
    this.runtime.system(SkySystem).set(this);
  }

  protected override onDisable(): void {
    this.runtime.system(SkySystem).delete(this);
  }

  protected override onDetach(): void {
    this.#file.point(null);
  }
}
