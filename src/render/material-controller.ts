import { addController, type Controller } from '../core/elements/controllers.js';
import type { Appearance, MaterialParams } from '../scene/shapes/appearance.js';
import type { ShapeSource } from '../scene/shapes/shape-source.js';
import { MaterialSlot, type MaterialUser } from './materials/material-slot.js';
import { RenderSystem } from './render-system.js';

/** The attributes that a `MaterialController` reads, and what its element decides about drawing. */
export interface MaterialHost
  extends ShapeSource, Pick<MaterialUser, 'material'>, Omit<MaterialParams, 'texture' | 'recolor' | 'custom'> {
  readonly texture: string | null;
  readonly drawDistance: number;
  /**
   * The colour of a shape that has no `color`, `texture` or `material`.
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
  readonly #slot: MaterialSlot;

  constructor(element: MaterialHost) {
    this.#element = element;
    this.#slot = new MaterialSlot(element);
    addController(element, this);
  }

  get appearance(): Appearance | null {
    const element = this.#element;
    const { fittedModel, opacity, metalness, roughness, emissive, drawDistance } = element;
    if (!fittedModel) return null;
    const { texture, custom } = this.#slot;
    const color =
      element.color ?? (texture || custom || fittedModel.model.meshes[0].material ? null : element.defaultColor);
    return {
      fittedModel: this.#slot.drawn(fittedModel),
      materialParams: { color, opacity, texture, metalness, roughness, emissive, custom },
      drawDistance,
      floor: null,
    };
  }

  onEnable(): void {
    const element = this.#element;
    this.#slot.update(element.fittedModel);
    element.runtime.system(RenderSystem).set(element, element.drawsItself ? element.appearance : null);
  }

  onEdit(): void {
    this.onEnable();
  }

  onDisable(): void {
    this.#element.runtime.system(RenderSystem).set(this.#element, null);
  }

  onDetach(): void {
    this.#slot.release();
  }
}
