import type { Runtime } from '../../core/runtime/runtime.js';
import type { PointIndex } from '../../math/point-index.js';
import { distance } from '../../math/vector.js';
import { SceneElement } from '../../scene/scene-element.js';
import { internals } from '../rapier/engine.js';

/** Elements to search for the one nearest a point. */
export type Candidates = Pick<PointIndex<SceneElement>, 'nearest'>;

/** Whether an element is in the game and has a place in it. */
export function isPlaced(element: Element | null): element is SceneElement {
  return element instanceof SceneElement && element.elementRecord.active && !element.elementRecord.inCosmeticBranch;
}

/** Searches by a scan, which is quickest for a few elements or a single search. */
export function among(elements: Iterable<Element | null>): Candidates {
  return {
    nearest(from, reach, passes) {
      let best: SceneElement | null = null;
      for (const element of elements) {
        if (!isPlaced(element)) continue;
        const gap = distance(element.sceneNode.world.position, from);
        if ((best ? gap < reach : gap <= reach) && passes(element)) [best, reach] = [element, gap];
      }
      return best;
    },
  };
}

/**
 * The matches of a selector. Within a step they are indexed, once the index's code has arrived with that of physics.
 * The answers are the same either way.
 */
export function matching(runtime: Runtime, selector: string): Candidates {
  const Targets = runtime.stepping && internals.want(runtime)?.Targets;
  return Targets ? runtime.system(Targets).matching(selector) : among(runtime.stage.querySelectorAll(selector));
}
