import type { Texture } from 'three';
import { FileSlot } from '../assets/cache/file-slot.js';
import { textureFiles } from '../assets/images/textures.js';
import { addController, type Controller } from '../core/elements/controllers.js';
import type { Appearance, MaterialParams } from '../scene/shapes/appearance.js';
import type { ShapeSource } from '../scene/shapes/shape-source.js';
import { RenderSystem } from './render-system.js';

/** The attributes that a `MaterialController` reads, and what its element decides about drawing. */
export interface MaterialHost extends ShapeSource, Omit<MaterialParams, 'texture' | 'recolor'> {
  readonly texture: string | null;
  readonly drawDistance: number;
  /**
   * The colour of a shape that has neither `color` nor `texture`.
   * @internal
   */
  readonly defaultColor: string;
  /**
   * False while the element's own shape is not to be drawn, as when its children replace it.
   * @internal
   */
  readonly drawsItself: boolean;
}

/** Loads an element's texture, and draws its shape with its material attributes. Add it after the `ShapeController`. */
export class MaterialController implements Controller {
  readonly #element: MaterialHost;
  #image: FileSlot<Texture> | null = null;

  constructor(element: MaterialHost) {
    this.#element = element;
    addController(element, this);
  }

  get appearance(): Appearance | null {
    const element = this.#element;
    const { fittedModel, opacity, metalness, roughness, emissive, drawDistance } = element;
    if (!fittedModel) return null;
    const texture = this.#image?.value ?? null;
    const color = element.color ?? (texture || fittedModel.model.meshes[0].material ? null : element.defaultColor);
    return {
      fittedModel,
      materialParams: { color, opacity, texture, metalness, roughness, emissive },
      drawDistance,
      floor: null,
    };
  }

  onEnable(): void {
    const element = this.#element;
    if (element.texture) this.#image ??= new FileSlot(element, 'texture', textureFiles);
    this.#image?.point(element.texture);
    element.runtime.system(RenderSystem).set(element, element.drawsItself ? element.appearance : null);
  }

  onEdit(): void {
    this.onEnable();
  }

  onDisable(): void {
    this.#element.runtime.system(RenderSystem).set(this.#element, null);
  }

  onDetach(): void {
    this.#image?.point(null);
  }
}
