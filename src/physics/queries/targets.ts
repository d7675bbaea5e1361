import type { Runtime } from '../../core/runtime/runtime.js';
import type { System } from '../../core/runtime/system.js';
import { PointIndex } from '../../math/point-index.js';
import { SceneElement } from '../../scene/scene-element.js';
import { TransformSystem } from '../../scene/transform/transform-system.js';

type Index = PointIndex<SceneElement>;

interface Matches {
  readonly elements: NodeListOf<Element>;
  readonly version: number;
  index?: Index;
  /** The count of written poses when `index` was made. */
  writes?: number;
}

/** Indexes those of the elements that are in the game and have a place in it. */
export function indexOf(elements: Iterable<Element | null>): Index {
  const placed = [...elements].filter(
    (each): each is SceneElement =>
      each instanceof SceneElement && each.elementRecord.active && !each.elementRecord.inCosmeticBranch,
  );
  return new PointIndex(placed, ({ node }) => node.world.position);
}

/**
 * Lets the steering rules and `nearest` queries that have one selector share its matches, and an index of where they
 * are, during a step. A listener may change the page in between, which makes the next query look again.
 */
export class Targets implements System {
  static readonly id = 'targets';
  readonly #runtime: Runtime;
  readonly #found = new Map<string, Matches>();
  readonly #observer = new MutationObserver(() => undefined);

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  matching(selector: string): Index {
    const { stage, commitQueue, stepping } = this.#runtime;
    if (!stepping) return indexOf(stage.querySelectorAll(selector));
    if (!this.#found.size) this.#observer.observe(stage, { subtree: true, childList: true, attributes: true });
    else if (this.#observer.takeRecords().length) this.#found.clear();
    // Both counts only grow, so their sum changes whenever one does.
    const version = commitQueue.version + (selector.includes(':state(') ? commitQueue.stateChanges : 0);
    let found = this.#found.get(selector);
    if (found?.version !== version)
      this.#found.set(selector, (found = { elements: stage.querySelectorAll(selector), version }));
    const { writes } = this.#runtime.system(TransformSystem);
    if (!found.index || found.writes !== writes) [found.index, found.writes] = [indexOf(found.elements), writes];
    return found.index;
  }

  /** It runs after the physics system, whose moves are not counted as writes. */
  physics(): void {
    this.stepEnding();
  }

  stepEnding(): void {
    this.#observer.disconnect();
    this.#found.clear();
  }
}
