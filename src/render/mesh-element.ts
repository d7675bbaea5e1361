import { attribute } from '../core/attributes/attribute.js';
import { color } from '../core/attributes/color.js';
import { address, number, point } from '../core/attributes/parsers.js';
import type { Point } from '../math/vector.js';
import type { Appearance } from '../scene/shapes/appearance.js';
import { ShapeElement } from '../scene/shapes/shape-element.js';
import type { ShapeRole } from '../scene/shapes/shape-source.js';
import { MaterialController, type MaterialHost } from './material-controller.js';
import { MATERIAL_OPTIONS, materialInput, type MaterialInput } from './materials/material-slot.js';

const FRACTION = number({ min: 0, max: 1 });

/**
 * An element that is drawn from the shape attributes.
 *
 * @fires load - `src` has arrived. It does not bubble.
 * @fires error - `src` or `texture` could not be loaded. It does not bubble.
 */
export class MeshElement extends ShapeElement implements MaterialHost {
  /** The id of a `<stage-material>`, or for a model pairs like "Leaves: #sway; Bark: #brick". The property also takes a three.js material. */
  @attribute(materialInput(), MATERIAL_OPTIONS) accessor material: MaterialInput | null = null;

  /** Any CSS colour. It tints a texture or a model. */
  @attribute(color(), { cosmetic: true }) accessor color: string | null = null;

  /** An image, or the `#id` of a canvas or a video. It is stretched over each face unless `tile-size` is given. */
  @attribute(address('an image'), { cosmetic: true }) accessor texture: string | null = null;

  /** Repeats the texture every so many metres, on every face. */
  @attribute(point({ fill: true, positive: true }), { cosmetic: true }) accessor tileSize: Point | null = null;

  /** From 0, for paint or plastic, to 1, for metal. A shape has 0, and a model its own. */
  @attribute(FRACTION, { cosmetic: true }) accessor metalness: number | null = null;

  /** From 0, a mirror, to 1, chalk. A shape has 0.65, and a model its own. */
  @attribute(FRACTION, { cosmetic: true }) accessor roughness: number | null = null;

  /** The colour that it glows with, also in the dark. */
  @attribute(color(), { cosmetic: true }) accessor emissive: string | null = null;

  /** From 0 to 1. Below 1 it takes a draw call of its own instead of being batched. */
  @attribute(FRACTION, { cosmetic: true }) accessor opacity = 1;

  /** Metres from the camera past which it is not drawn; 0 for no limit. */
  @attribute(number({ min: 0 }), { cosmetic: true }) accessor drawDistance = 0;

  readonly #material: MaterialController = new MaterialController(this);

  /** @internal */
  get shapeRole(): ShapeRole {
    return 'mesh';
  }

  /** @internal */
  override get appearance(): Appearance | null {
    return this.#material.appearance;
  }

  /** @internal */
  get defaultColor(): string {
    return '#6f9bd8';
  }

  /** @internal */
  get drawsItself(): boolean {
    return true;
  }
}
