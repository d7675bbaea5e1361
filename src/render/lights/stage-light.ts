import { attribute } from '../../core/attributes/attribute.js';
import { color } from '../../core/attributes/color.js';
import { boolean, keyword, number, point, switchOr } from '../../core/attributes/parsers.js';
import { frozenPoint, type Point } from '../../math/vector.js';
import { AimedElement } from '../cameras/aimed-element.js';
import { LightSystem } from './light-system.js';

export type LightType = 'sun' | 'ambient' | 'point' | 'spot' | 'panel';
export type ShadowFilterName = 'pcf' | 'pcss' | 'evsm';

/**
 * A light. Declaring any light turns off the stage's default sun.
 *
 * @tag stage-light
 */
export class StageLight extends AimedElement {
  /**
   * A `sun` is a directional light. `ambient` lights from every side, `point` and `spot` from their position, and a
   * `panel` from one face of a rectangle.
   */
  @attribute(keyword('sun', 'ambient', 'point', 'spot', 'panel')) accessor type: LightType = 'sun';

  /** Any CSS colour. */
  @attribute(color()) accessor color = 'white';

  /** Lux for a sun (2.5) and ambient light (1.5); candela for a point (40) and a spot (120), which fall off with the square of distance; nits for a panel (10). */
  @attribute(number({ min: 0 })) accessor intensity: number | null = null;

  /** Metres at which a point, a spot or a panel has faded to nothing; 0 for no limit. */
  @attribute(number({ min: 0 })) accessor range = 0;

  /** Degrees from a spot's axis to the edge of its beam, as glTF's outer cone angle. */
  @attribute(number({ above: 0, max: 90 })) accessor cone = 30;

  /** A panel's width and height, in metres. */
  @attribute(point({ fill: true, positive: true })) accessor size: Point = frozenPoint(1, 1);

  /** Hides a panel's glowing face. It still gives light. */
  @attribute(boolean()) accessor noSurface = false;

  /** Makes a sun, a point or a spot cast shadows. */
  @attribute(boolean()) accessor shadows = false;

  /**
   * The maximum number of shadow cascades for a sun. Defaults to 1, or to 3 if the attribute has no value. Only those
   * that the view needs are drawn.
   */
  @attribute(switchOr(number({ min: 1, max: 4, whole: true }), 3, null)) accessor cascades: number | null = null;

  /**
   * The filter for a sun's shadow edges: `pcf` is crisp, `pcss` softens with distance from the caster, and `evsm` is
   * evenly soft.
   */
  @attribute(keyword('pcf', 'pcss', 'evsm')) accessor shadowFilter: ShadowFilterName = 'pcf';

  /** Multiplies the width of a `pcss` or an `evsm` edge. */
  @attribute(number({ min: 0, max: 4 })) accessor softness = 1;

  protected override onEnable(): void {
    this.runtime.system(LightSystem).set(this);
  }

  protected override onEdit(): void {
    this.runtime.system(LightSystem).set(this);
  }

  protected override onDisable(): void {
    this.runtime.system(LightSystem).delete(this);
  }
}
