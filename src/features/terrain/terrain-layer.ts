import { attribute } from '../../core/attributes/attribute.js';
import { color } from '../../core/attributes/color.js';
import { address, number, point, range, type Range } from '../../core/attributes/parsers.js';
import { KitElement } from '../../core/elements/element.js';
import type { Point } from '../../math/vector.js';
import { MATERIAL_OPTIONS, materialInput, type MaterialInput } from '../../render/materials/material-slot.js';
import { HeightField } from './height-field.js';

/**
 * Paints the parts of the `<height-field>` around it that are within a range of slope and of height. A later layer
 * covers an earlier one.
 *
 * @tag terrain-layer
 */
export class TerrainLayer extends KitElement {
  /** @internal */
  static override readonly cosmetic = true;

  /** Degrees from level, like "30..90". One number means that or more. */
  @attribute(range({ min: 0, max: 90 })) accessor slope: Range | null = null;

  /** Metres above the field's position, like "0..2". One number means that or more. */
  @attribute(range()) accessor height: Range | null = null;

  /** How soft its edges are: 0 is sharp, and 1 fades over 20° of slope and a fifth of the field's height. */
  @attribute(number({ min: 0, max: 5 })) accessor blend = 0.3;

  /** The id of a `<stage-material>`, whose colour, texture, tile size, roughness, metalness and glow it takes. */
  @attribute(materialInput(), MATERIAL_OPTIONS) accessor material: MaterialInput | null = null;

  /** Any CSS colour. It tints a texture. */
  @attribute(color()) accessor color: string | null = null;

  /** An image, which is repeated. */
  @attribute(address('an image')) accessor texture: string | null = null;

  /** The metres after which its texture repeats. The default is its material's, or else 4. */
  @attribute(point({ fill: true, positive: true })) accessor tileSize: Point | null = null;

  /** The field that it last painted. */
  #field: KitElement | null = null;

  protected override missingParent(): string | null {
    return this.kitParent instanceof HeightField ? null : 'a <height-field>';
  }

  protected override onEnable(): void {
    const field = this.kitParent;
    for (const each of [this.#field, field]) each?.elementRecord.edit('layers');
    this.#field = field;
  }

  protected override onEdit(): void {
    this.onEnable();
  }

  protected override onDisable(): void {
    this.#field?.elementRecord.edit('layers');
  }
}
