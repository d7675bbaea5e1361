import type { Texture } from 'three';
import { FileSlot } from '../assets/cache/file-slot.js';
import { textureFiles } from '../assets/images/textures.js';
import { attribute } from '../core/attributes/attribute.js';
import { color } from '../core/attributes/color.js';
import { name, number } from '../core/attributes/parsers.js';
import type { Appearance } from '../scene/shapes/appearance.js';
import { ShapeElement } from '../scene/shapes/shape-element.js';
import { RenderSystem } from './render-system.js';

const SHARE = number({ min: 0, max: 1 });

/**
 * An element that is drawn from the shape attributes.
 *
 * @fires load - `src` has arrived. It does not bubble.
 * @fires error - `src` or `texture` could not be loaded. It does not bubble.
 */
export class MeshElement extends ShapeElement {
  /** Any CSS colour. It tints a texture or a model. */
  @attribute(color(), { cosmetic: true }) accessor color: string | null = null;

  /** An image, stretched over each face. */
  @attribute(name('the address of an image'), { cosmetic: true }) accessor texture: string | null = null;

  /** From 0, for paint or plastic, to 1, for metal. A shape has 0, and a model its own. */
  @attribute(SHARE, { cosmetic: true }) accessor metalness: number | null = null;

  /** From 0, a mirror, to 1, chalk. A shape has 0.65, and a model its own. */
  @attribute(SHARE, { cosmetic: true }) accessor roughness: number | null = null;

  /** The colour that it glows with, also in the dark. */
  @attribute(color(), { cosmetic: true }) accessor emissive: string | null = null;

  /** From 0 to 1. Below 1 it takes a draw call of its own instead of being batched. */
  @attribute(SHARE, { cosmetic: true }) accessor opacity = 1;

  /** Metres from the camera past which it is not drawn; 0 for no limit. */
  @attribute(number({ min: 0 }), { cosmetic: true }) accessor drawDistance = 0;

  #image: FileSlot<Texture> | null = null;

  /** @internal */
  override get appearance(): Appearance | null {
    const { fittedModel, opacity, metalness, roughness, emissive, drawDistance } = this;
    if (!fittedModel) return null;
    const texture = this.#image?.value ?? null;
    const color = this.color ?? (texture || fittedModel.model.meshes[0].material ? null : this.plainColor);
    return {
      fittedModel,
      materialParams: { color, opacity, texture, metalness, roughness, emissive },
      drawDistance,
      floor: null,
    };
  }

  /** The colour of a shape that has neither `color` nor `texture`. */
  protected get plainColor(): string {
    return '#6f9bd8';
  }

  protected get drawsItself(): boolean {
    return true;
  }

  protected override refresh(): void {
    super.refresh();
    if (this.texture) this.#image ??= new FileSlot(this, 'texture', textureFiles);
    this.#image?.point(this.texture);
    this.runtime.system(RenderSystem).set(this, this.drawsItself ? this.appearance : null);
  }

  protected override onDisable(): void {
    super.onDisable();
    this.runtime.system(RenderSystem).set(this, null);
  }

  protected override onDetach(): void {
    super.onDetach();
    this.#image?.point(null);
  }
}
