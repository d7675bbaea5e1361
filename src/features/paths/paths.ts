import type { Runtime } from '../../core/runtime/runtime.js';
import type { System } from '../../core/runtime/system.js';
import { DEFAULT_BODY_DESC, type BodyDesc } from '../../physics/bodies/body.js';
import { Road } from './road.js';
import { routeOf } from './routes.js';
import type { ScenePath } from './scene-path.js';

export { advanceAll, placeOf, progressOf, startOf } from './standings.js';
export { routeOf };

/** Keeps each road in step with its path. A road is made from attributes alone, so there is nothing to save. */
class Roads implements System {
  static readonly id = 'roads';
  static readonly before = 'physics';
  readonly all = new Map<ScenePath, Road>();

  /** It never waits. This is the last call before bodies are built. */
  isLoading(): boolean {
    for (const road of this.all.values()) road.check();
    return false;
  }
}

/** Call it when a path was enabled, edited or disabled. */
export function update(runtime: Runtime, path: ScenePath): void {
  const { elementRecord, points } = path;
  const active = elementRecord.active && elementRecord.runtime === runtime;
  if (active && points && !routeOf(path))
    elementRecord.report({ attribute: 'points', text: 'they are all in one place; a path needs two that differ.' });
  if (active && path.width) {
    const { all } = runtime.system(Roads);
    if (!all.has(path)) all.set(path, new Road(path));
    all.get(path)?.update();
  } else {
    const all = runtime.existing(Roads)?.all;
    all?.get(path)?.dispose();
    all?.delete(path);
  }
  path.bodyLink.changed();
}

export function descOf(path: ScenePath): BodyDesc {
  const collider = path.noCollide ? null : path.runtime.existing(Roads)?.all.get(path)?.collider;
  return { ...DEFAULT_BODY_DESC, friction: path.friction, layers: ['default'], shapes: collider ? [collider] : [] };
}
