import type { Runtime } from '../../core/runtime/runtime.js';
import type { System } from '../../core/runtime/system.js';
import { PointIndex } from '../../math/point-index.js';
import type { SceneElement } from '../../scene/scene-element.js';
import { TransformSystem } from '../../scene/transform/transform-system.js';
import { isPlaced } from './nearest.js';

type Index = PointIndex<SceneElement>;

interface Matches {
  readonly elements: NodeListOf<Element>;
  readonly version: number;
  index?: Index;
  /** The count of written poses when `index` was made. */
  writes?: number;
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

  /** Call it only during a step. */
  matching(selector: string): Index {
    const { stage, commitQueue } = this.#runtime;
    if (!this.#found.size) this.#observer.observe(stage, { subtree: true, childList: true, attributes: true });
    else if (this.#observer.takeRecords().length) this.#found.clear();
    // Both counts only grow, so their sum changes whenever one does.
    const version = commitQueue.version + (selector.includes(':state(') ? commitQueue.stateChanges : 0);
    let found = this.#found.get(selector);
    if (found?.version !== version)
      this.#found.set(selector, (found = { elements: stage.querySelectorAll(selector), version }));
    const { writes } = this.#runtime.system(TransformSystem);
    if (!found.index || found.writes !== writes) {
      found.index = new PointIndex([...found.elements].filter(isPlaced), ({ sceneNode }) => sceneNode.world.position);
      found.writes = writes;
    }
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
