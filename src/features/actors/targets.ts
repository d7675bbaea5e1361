import type { Runtime } from '../../core/runtime/runtime.js';
import type { PointIndex } from '../../math/point-index.js';
import { internals } from '../../physics/rapier/engine.js';
import { SceneElement } from '../../scene/scene-element.js';
import { TransformSystem } from '../../scene/transform/transform-system.js';

type Index = PointIndex<SceneElement>;

/** Indexes those of the elements that are in the game and have a place in it. */
export function indexOf(elements: Iterable<Element | null>): Index {
  const placed = [...elements].filter(
    (each): each is SceneElement =>
      each instanceof SceneElement && each.elementRecord.active && !each.elementRecord.inCosmeticBranch,
  );
  return new internals.loaded.PointIndex(placed, ({ node }) => node.world.position);
}

/**
 * Lets all the rules that have one selector share its matches, and an index of where they are, while the brains think.
 * A listener or a page's own rule may change the page in between, which makes the next rule look again.
 */
export class Targets {
  readonly #runtime: Runtime;
  readonly #found = new Map<string, { readonly index: Index; readonly version: number }>();
  readonly #observer = new MutationObserver(() => undefined);
  #sharing = false;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  /** Shares the indices until `think` returns. */
  share(think: () => void): void {
    this.#sharing = true;
    try {
      think();
    } finally {
      this.#sharing = false;
      this.#observer.disconnect();
      this.#found.clear();
    }
  }

  matching(selector: string): Index {
    const { stage, commitQueue } = this.#runtime;
    if (!this.#sharing) return indexOf(stage.querySelectorAll(selector));
    if (!this.#found.size) this.#observer.observe(stage, { subtree: true, childList: true, attributes: true });
    else if (this.#observer.takeRecords().length) this.#found.clear();
    const states = selector.includes(':state(') ? commitQueue.stateChanges : 0;
    // Each of the counts only grows, so their sum changes whenever one does.
    const version = commitQueue.version + this.#runtime.system(TransformSystem).writes + states;
    let found = this.#found.get(selector);
    if (found?.version !== version)
      this.#found.set(selector, (found = { index: indexOf(stage.querySelectorAll(selector)), version }));
    return found.index;
  }
}
