import type { Runtime } from '../../../core/runtime/runtime.js';
import type { System } from '../../../core/runtime/system.js';
import { View } from '../../../render/renderer/view.js';

/** Updates the maps that have animated tiles or scrolling layers. Other maps cost nothing here. */
export class TileMotion implements System {
  static readonly id = 'tile-motion';
  readonly renderables = new Set<{ update(): void }>();

  constructor(runtime: Runtime) {
    runtime.system(View).perPane.add(this);
  }

  camera(): void {
    for (const renderable of this.renderables) renderable.update();
  }
}
