import type { SceneElement } from '../../scene/scene-element.js';
import { isLand } from '../paths/land.js';
import { ScenePath } from '../paths/scene-path.js';

interface Watch {
  readonly values: unknown[];
  readAt: number;
  changedAt: number;
}

/** Notices when elements move, or get another size, line or heights. Each is read once a pass, however many ask. */
export class Watcher {
  pass = 0;
  readonly #watches = new WeakMap<SceneElement, Watch>();

  changedSince(element: SceneElement, pass: number): boolean {
    let watch = this.#watches.get(element);
    if (!watch) this.#watches.set(element, (watch = { values: [], readAt: -1, changedAt: this.pass }));
    if (watch.readAt !== this.pass) {
      watch.readAt = this.pass;
      const { position: p, rotation: q, scale: s } = element.sceneNode.world;
      const own = element instanceof ScenePath ? element.route : isLand(element) ? element.landVersion : null;
      const values = [p.x, p.y, p.z, q.x, q.y, q.z, q.w, s.x, s.y, s.z, own, (element as { size?: unknown }).size];
      for (let i = 0; i < values.length; i++) {
        if (values[i] === watch.values[i]) continue;
        watch.values[i] = values[i];
        watch.changedAt = this.pass;
      }
    }
    return watch.changedAt > pass;
  }
}
