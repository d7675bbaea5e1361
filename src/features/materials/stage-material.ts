import { attribute } from '../../core/attributes/attribute.js';
import { color } from '../../core/attributes/color.js';
import { address, boolean, keyword, number, point } from '../../core/attributes/parsers.js';
import { KitElement } from '../../core/elements/element.js';
import type { Point } from '../../math/vector.js';
import { library } from './lazy.js';

const FRACTION = number({ min: 0, max: 1 });
const IMAGE = address('an image');

/**
 * A material that shapes, bodies, planes and models share, through their `material` attribute. Its `<script>` children
 * are its shaders, and each `data-*` is a uniform of theirs.
 *
 * @tag stage-material
 * @fires load - `src` has arrived. It does not bubble.
 * @fires error - `src` or an image could not be loaded. It does not bubble.
 */
export class StageMaterial extends KitElement {
  /** @internal */
  static override readonly cosmetic = true;

  /** Any CSS colour. It tints `texture`. With neither, a shape is white and a model keeps its own paint. */
  @attribute(color()) accessor color: string | null = null;

  /** An image, or the `#id` of a canvas or a video. The maps take the same. */
  @attribute(IMAGE) accessor texture: string | null = null;

  /** A tangent-space normal map, with green pointing up as in OpenGL and glTF. */
  @attribute(IMAGE) accessor normalMap: string | null = null;

  /** The strength of `normal-map`. Below 0 it reads green as pointing down, as DirectX maps have it. */
  @attribute(number()) accessor normalScale = 1;

  /** Its green channel multiplies `roughness`. */
  @attribute(IMAGE) accessor roughnessMap: string | null = null;

  /** Its blue channel multiplies `metalness`. */
  @attribute(IMAGE) accessor metalnessMap: string | null = null;

  /** Multiplies `emissive`. */
  @attribute(IMAGE) accessor emissiveMap: string | null = null;

  /** Ambient occlusion: its red channel dims the light from the sky. */
  @attribute(IMAGE) accessor aoMap: string | null = null;

  /** From 0, a mirror, to 1, chalk. Without it, 0.65, or 1 with a map. */
  @attribute(FRACTION) accessor roughness: number | null = null;

  /** From 0, for paint or plastic, to 1, for metal. Without it, 0, or 1 with a map. */
  @attribute(FRACTION) accessor metalness: number | null = null;

  /** The colour that it glows with, also in the dark. Without it, none, or white with a map. */
  @attribute(color()) accessor emissive: string | null = null;

  /** Multiplies `emissive`. */
  @attribute(number({ min: 0 })) accessor emissiveIntensity = 1;

  /** From 0 to 1. Below 1, each thing takes a draw call of its own, unless `blend` is `add`. */
  @attribute(FRACTION) accessor opacity = 1;

  /** Repeats its images every so many metres, on every face. */
  @attribute(point({ fill: true, positive: true })) accessor tileSize: Point | null = null;

  /** Moves its images right and up, in repeats per second. */
  @attribute(point(), { name: 'scroll' }) accessor scrollSpeed: Point | null = null;

  /** Magnifies its images as sharp squares. */
  @attribute(boolean()) accessor pixelated = false;

  /** Draws the backs of faces too. */
  @attribute(boolean()) accessor doubleSided = false;

  /** `normal` cuts out the pixels of `texture` under half alpha, `alpha` blends them, and `add` adds light. */
  @attribute(keyword('normal', 'alpha', 'add')) accessor blend: 'normal' | 'alpha' | 'add' = 'normal';

  /** The share of the surface, and of its shadow, that has burnt away. */
  @attribute(FRACTION) accessor dissolve = 0;

  /** The colour that the burning edge glows with. */
  @attribute(color()) accessor dissolveColor: string | null = null;

  /** `toon` has bands of light, `flat` shows each facet, and `unlit` draws exact colours. */
  @attribute(keyword('standard', 'toon', 'flat', 'unlit'))
  accessor shading: 'standard' | 'toon' | 'flat' | 'unlit' = 'standard';

  /** Cuts each edge of a shape or a plane into this many parts, so that `vertex` can bend it. */
  @attribute(number({ min: 1, max: 256, whole: true })) accessor subdivisions = 1;

  /** A GLSL file with the function `vertex`, `surface` or both. A `<script>` child's function wins. */
  @attribute(address('a shader')) accessor src: string | null = null;

  static {
    // Every element has the method `scroll`, so a framework writes the attribute of that name as a property.
    Object.defineProperty(
      this.prototype,
      'scroll',
      Object.getOwnPropertyDescriptor(this.prototype, 'scrollSpeed') ?? {},
    );
  }

  protected override refusesChild(): boolean {
    return true;
  }

  protected override onEnable(): void {
    library.use(this.runtime, (system) => system.update(this));
  }

  protected override onEdit(): void {
    this.onEnable();
  }

  protected override onDisable(): void {
    this.onEnable();
  }
}
