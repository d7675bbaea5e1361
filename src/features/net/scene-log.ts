import { recordOf } from '../../core/elements/element-record.js';
import { instanceRoots, isShelved, shelve, unshelve } from '../../scene/prefabs/prefab-content.js';

/** The log is compacted when it has doubled, from this length on. */
const LEAST_TO_COMPACT = 256;

interface Place {
  readonly parent: ParentNode;
  readonly previous: Node | null;
  readonly next: Node | null;
}

/** An element was removed from a place or, with none, added. */
interface Change {
  readonly frame: number;
  readonly element: Element;
  readonly place: Place | null;
  /** True if the kit added it. A restore takes it out again, unless the page has done so first. */
  readonly instantiated: boolean;
}

function isSimulated(element: Element): boolean {
  const record = recordOf(element);
  if (record && (record.inCosmeticBranch || record.element.startsCosmeticBranch)) return false;
  return (record !== undefined && !record.cosmetic) || [...element.children].some(isSimulated);
}

function putBack(element: Element, { parent, previous, next }: Place): void {
  if (isShelved(element)) unshelve(element);
  if (!previous) parent.prepend(element);
  else if (previous.parentNode === parent) parent.insertBefore(element, previous.nextSibling);
  else parent.insertBefore(element, next?.parentNode === parent ? next : null);
}

/**
 * Remembers which of the game's elements the page's listeners add, remove and move in each frame, so that a rollback can
 * take that back. A snapshot covers only what the kit itself instantiates.
 */
export class SceneLog {
  readonly #observer = new MutationObserver(() => undefined);
  /** The elements that the page has taken out at some time. It may add one of the kit's own again. */
  readonly #taken = new WeakSet<Element>();
  #changes: Change[] = [];
  #compactAt = LEAST_TO_COMPACT;

  constructor(stage: Element) {
    this.#observer.observe(stage, { childList: true, subtree: true });
  }

  /** Runs a frame, and logs its changes. */
  record<T>(frame: number, run: () => T): T {
    this.#observer.takeRecords();
    const result = run();
    for (const record of this.#observer.takeRecords()) this.#note(frame, record);
    return result;
  }

  /** Takes back the changes from a frame on, and returns whether any element has been put back. */
  rewind(frame: number): boolean {
    const returned = new Set<Element>();
    const undone = this.#changes.splice(this.#changes.findLastIndex((change) => change.frame < frame) + 1);
    for (const { element, place, instantiated } of undone.reverse()) {
      if (place) {
        putBack(element, place);
        returned.add(element);
      } else if (!instanceRoots.has(element)) element.remove();
      else if (!instantiated || returned.has(element)) shelve(element);
    }
    return returned.size > 0;
  }

  /** Forgets the elements that came and went before a frame, so that endless spawning does not leak. */
  compact(confirmed: number): void {
    if (this.#changes.length < this.#compactAt) return;
    const firsts = new Map<Element, Change>();
    const needed = new Set<Element>();
    for (const change of this.#changes) {
      const { element, frame } = change;
      if (!firsts.has(element)) firsts.set(element, change);
      if (frame >= confirmed) needed.add(element);
    }
    // Of the final changes to an element, the first says where it was at the start.
    this.#changes = this.#changes.filter((change) => {
      const { element, frame, place } = change;
      const matters = place !== null || element.isConnected || needed.has(element);
      return frame >= confirmed || (firsts.get(element) === change && matters);
    });
    this.#compactAt = Math.max(LEAST_TO_COMPACT, 2 * this.#changes.length);
  }

  close(): void {
    this.#observer.disconnect();
  }

  #note(frame: number, { target, removedNodes, addedNodes, previousSibling, nextSibling }: MutationRecord): void {
    if (recordOf(target)?.inCosmeticBranch) return;
    const place = { parent: target as ParentNode, previous: previousSibling, next: nextSibling };
    // They are put back last first, each straight after the same sibling.
    for (const element of removedNodes) {
      if (!(element instanceof Element) || isShelved(element) || !isSimulated(element)) continue;
      this.#taken.add(element);
      this.#changes.push({ frame, element, place, instantiated: false });
    }
    for (const element of addedNodes) {
      if (!(element instanceof Element) || !isSimulated(element)) continue;
      const instantiated = instanceRoots.has(element) && !this.#taken.has(element);
      this.#changes.push({ frame, element, place: null, instantiated });
    }
  }
}
