import { addController } from '../../core/elements/controllers.js';
import type { SceneElement } from '../../scene/scene-element.js';
import { ShapeSlot, type ShapeOptions } from '../../scene/shapes/shape-slot.js';
import { RenderSystem } from '../render-system.js';

/** How a plugin's element is drawn. The values mean what the attributes of `<mesh-shape>` do. */
export interface MeshOptions extends ShapeOptions {
  readonly color?: string | null;
  readonly emissive?: string | null;
  readonly opacity?: number;
  readonly metalness?: number | null;
  readonly roughness?: number | null;
}

/** Draws an element as one shape, instanced together with others of the same shape. */
export class MeshController {
  /** @param describe - Called when the element is enabled and after each attribute change. Null draws nothing. */
  constructor(element: SceneElement, describe: () => MeshOptions | null) {
    const slot = new ShapeSlot(element);
    const draw = (options: MeshOptions | null): void => {
      const fittedModel = slot.take(options);
      const { color = null, emissive = null, opacity = 1, metalness = null, roughness = null } = options ?? {};
      const materialParams = { color, emissive, opacity, metalness, roughness, texture: null };
      element.runtime
        .system(RenderSystem)
        .set(element, fittedModel && { fittedModel, materialParams, drawDistance: 0, floor: null });
    };
    const update = (): void => draw(describe());
    addController(element, { onEnable: update, onEdit: update, onDisable: () => draw(null) });
  }
}
