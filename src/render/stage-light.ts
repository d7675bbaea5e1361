import { attribute } from '../core/attribute.js';
import { color } from '../core/color.js';
import { boolean, keyword, number } from '../core/parsers.js';
import { AimedElement } from './aimed-element.js';
import { Lights } from './lights.js';

export type LightType = 'sun' | 'ambient' | 'point' | 'spot';

/**
 * A light. Declaring any puts out the stage's own sun.
 *
 * @tag stage-light
 */
export class StageLight extends AimedElement {
  /** A `sun` shines one way on everything; `ambient` from every side; `point` and `spot` from their position. */
  @attribute(keyword('sun', 'ambient', 'point', 'spot')) accessor type: LightType = 'sun';

  /** Any CSS colour. */
  @attribute(color()) accessor color = 'white';

  /** Lux for a sun (2.5) and ambient light (1.5); candela for a point (40) and a spot (120), which fall off with the square of distance. */
  @attribute(number({ min: 0 })) accessor intensity: number | null = null;

  /** Metres at which a point or a spot has faded to nothing; 0 for no limit. */
  @attribute(number({ min: 0 })) accessor range = 0;

  /** Degrees from a spot's axis to the edge of its beam, as glTF's outer cone angle. */
  @attribute(number({ above: 0, max: 90 })) accessor cone = 30;

  /** Things throw shadows in its light. */
  @attribute(boolean()) accessor shadows = false;

  protected override joined(): void {
    this.runtime.system(Lights).set(this);
  }

  protected override edited(): void {
    this.runtime.system(Lights).set(this);
  }

  protected override left(): void {
    this.runtime.system(Lights).delete(this);
  }
}
