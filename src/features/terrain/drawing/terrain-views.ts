import type { Runtime } from '../../../core/runtime/runtime.js';
import type { System } from '../../../core/runtime/system.js';
import type { Ray } from '../../../input/devices/pointer-input.js';
import { Picking, type HitCallback, type Pickable } from '../../../render/picking/picking.js';
import { RenderSystem } from '../../../render/render-system.js';
import type { Pane } from '../../../render/renderer/pane.js';
import { View } from '../../../render/renderer/view.js';
import { castAtGrid, worldNormalOf } from '../heights/world-queries.js';
import type { Terrain } from '../terrain.js';
import { TerrainView } from './terrain-view.js';

/** Draws and picks a stage's height fields. */
export class TerrainViews implements System, Pickable {
  static readonly id = 'height-field-views';
  readonly #view: View;
  readonly #renderables: RenderSystem;
  readonly #all = new Map<Terrain, TerrainView>();

  constructor(runtime: Runtime) {
    this.#view = runtime.system(View);
    this.#renderables = runtime.system(RenderSystem);
    runtime.system(Picking).others.add(this);
  }

  set(terrain: Terrain): void {
    const view = this.#all.get(terrain) ?? new TerrainView(terrain);
    this.#all.set(terrain, view);
    this.#view.scene.add(view.mesh);
    view.update();
  }

  hide(terrain: Terrain): void {
    this.#renderables.set(terrain.field, null);
  }

  delete(terrain: Terrain): void {
    this.#all.get(terrain)?.dispose();
    this.#all.delete(terrain);
  }

  sync(alpha: number): void {
    for (const view of this.#all.values()) view.sync(alpha);
  }

  /** The cameras are placed by now, and the picture is drawn next. */
  draw(): void {
    for (const view of this.#all.values()) if (view.chooseFor(this.#view.panes)) this.#view.stale = true;
  }

  pick({ origin, direction }: Ray, _pane: Pane, onHit: HitCallback): void {
    for (const [{ field }, { mesh, surface, frame }] of this.#all) {
      const hit = surface && mesh.visible && castAtGrid(surface.grid, frame, origin, direction);
      if (hit) onHit(field, hit.distance, worldNormalOf(surface.grid, frame, hit.triangle));
    }
  }
}
