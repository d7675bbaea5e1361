import type { Outline } from './outline.js';
import { bagOf, kindOf, pairSimilar } from './similarity.js';

type Saved = Outline<number>;
type Present = Outline<Element>;

/** Two elements can match only if their keys are equal. Null excludes an element from a pass. */
type KeyOf = (outline: Outline) => string | null;

/** Chooses the pairs among elements that have the same key. */
type Choose = (saved: Saved[], present: Present[], key: string) => (readonly [Saved, Present])[];

const inOrder: Choose = (saved, present) => saved.slice(0, present.length).map((outline, i) => [outline, present[i]]);

const ifSameCount: Choose = (saved, present, key) =>
  saved.length === present.length ? inOrder(saved, present, key) : [];

function groupBy<T extends Outline>(outlines: Iterable<T>, keyOf: KeyOf): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const outline of outlines) {
    const key = keyOf(outline);
    if (key === null) continue;
    if (!groups.get(key)?.push(outline)) groups.set(key, [outline]);
  }
  return groups;
}

/** A key of the element's own simulation traits, ignoring its children. */
function ownTraits({ tag, place, behaviour }: Outline): string {
  return JSON.stringify([tag, place, behaviour.sort()]);
}

/** Identifies an element by a child, such as a character by the player who controls it. */
function keyFromChild({ tag, children }: Outline): string | null {
  const child = children.find(({ hints }) => hints.parentKey);
  return child ? `${tag} ${child.traits.get(child.hints.parentKey ?? '')}` : null;
}

export interface MatchRules {
  /** An attribute whose value is unique among the siblings. */
  readonly childKey: string | undefined;
  /** All the ids in the save. A page element with one of them is never matched to a different element. */
  readonly ids: ReadonlySet<string>;
  /** True if the content now comes from another file or template, so an equal id proves nothing. */
  readonly exact: boolean;
}

/**
 * Matches the children of a saved element to the children of the page's element. The passes go from the strongest
 * evidence to the weakest. An element that no pass is sure of stays unmatched, because starting afresh does less harm
 * than taking another element's state.
 */
export class SiblingMatch {
  readonly pairs = new Map<Saved, Present>();
  readonly #saved: readonly Saved[];
  readonly #present: readonly Present[];
  readonly #free: Set<Present>;

  constructor(saved: readonly Saved[], present: readonly Present[], { childKey, ids, exact }: MatchRules) {
    this.#saved = saved;
    this.#present = present;
    this.#free = new Set(present);
    if (exact) {
      this.#pass(saved, (outline) => outline.cell ?? `${outline.id} ${outline.digest(false)}`, ifSameCount);
      return;
    }
    this.#matchNamed(childKey);
    for (const outline of this.#free)
      if (outline.cell || (outline.id && ids.has(outline.id))) this.#free.delete(outline);
    this.#matchUnchanged();
    this.#matchEdited();
  }

  /** The saved elements that may be on the page, edited beyond recognition. */
  get doubtful(): Saved[] {
    const tags = new Set([...this.#free].map(({ tag }) => tag));
    return this.#unnamed.filter(({ tag }) => tags.has(tag));
  }

  get #unmatched(): Saved[] {
    return this.#saved.filter((outline) => !this.pairs.has(outline));
  }

  get #unnamed(): Saved[] {
    return this.#unmatched.filter(({ id, cell }) => !id && !cell);
  }

  #matchNamed(childKey: string | undefined): void {
    this.#pass(this.#unmatched, ({ tag, id }) => (id ? `${tag}#${id}` : null), inOrder);
    this.#pass(this.#unmatched, ({ cell }) => cell ?? null, inOrder);
    if (!childKey) return;
    const keyed: KeyOf = (outline) =>
      outline.traits.has(childKey) ? `${kindOf(outline)} ${outline.traits.get(childKey)}` : null;
    this.#pass(this.#unnamed, keyed, ifSameCount);
  }

  /** Matches identical elements, then those that differ only cosmetically. */
  #matchUnchanged(): void {
    for (const withCosmetics of [true, false]) {
      const digest: KeyOf = (outline) => outline.digest(withCosmetics);
      // A framework may have removed an element and rendered an identical one, which takes priority.
      const remaining = this.#unnamed.filter(({ removed }) => !removed);
      this.#pass(remaining, digest, ifSameCount);
      this.#pass(this.#unnamed, digest, ifSameCount);
    }
    // If the page has gained or lost some identical elements, tell them apart by their neighbours.
    for (const backwards of [false, true]) {
      const neighbours = this.#neighbours(backwards);
      const beside: KeyOf = (outline) =>
        outline.removed ? null : `${outline.digest(true)} ${neighbours.get(outline)}`;
      this.#pass(this.#unnamed, beside, (saved, present, key) =>
        areInterchangeable(present) ? ifSameCount(saved, present, key) : [],
      );
    }
    // Identical kit elements are interchangeable. Ordinary HTML is not, since its text may differ.
    const identical: KeyOf = (outline) => (outline.type ? outline.digest(true) : null);
    this.#pass(this.#unnamed, identical, (saved, present, key) =>
      areInterchangeable(present) ? inOrder(saved, present, key) : [],
    );
  }

  #matchEdited(): void {
    // An element that has gained an id and was also edited or moved is more likely to be a new one.
    const unlessNamed =
      (keyOf: KeyOf): KeyOf =>
      (outline) =>
        outline.id || outline.uncertain ? null : keyOf(outline);
    const samePlace: KeyOf = (outline) => (outline.type ? `${kindOf(outline)} ${outline.place}` : null);
    this.#pass(this.#unnamed, unlessNamed(samePlace), pairSimilar);
    // A game may add and remove children, so a scene element is also matched by its own traits alone.
    this.#pass(this.#unnamed, (outline) => (outline.type?.spatial ? ownTraits(outline) : null), ifSameCount);
    // A script consists only of its children, so its own traits do not identify it.
    this.#passUnique((outline) => (outline.hints.script === 'whole' ? null : ownTraits(outline)));
    // Siblings with an id count too: among several of a kind, one in a new place may well be a new one.
    const anywhere: KeyOf = (outline) => `${outline.digestAnywhere()} ${outline.traits.get('class')}`;
    this.#passUnique(unlessNamed(anywhere), anywhere);
    this.#passUnique(keyFromChild);
    this.#passUnique(unlessNamed((outline) => (isSetting(outline) ? outline.tag : null)));
  }

  #pass(saved: readonly Saved[], keyOf: KeyOf, choose: Choose): void {
    if (!saved.length) return;
    const candidates = groupBy(this.#free, keyOf);
    for (const [key, group] of groupBy(saved, keyOf)) {
      for (const [outline, match] of choose(group, candidates.get(key) ?? [], key)) {
        this.pairs.set(outline, match);
        this.#free.delete(match);
      }
    }
  }

  /** Pairs elements that are the only ones with their key, both in the save and on the page. */
  #passUnique(keyOf: KeyOf, countedBy = keyOf): void {
    const open = this.#unnamed.filter(({ removed }) => !removed);
    if (!open.length) return;
    const counts = [this.#saved, this.#present].map((all) => bagOf(all.flatMap((outline) => countedBy(outline) ?? [])));
    this.#pass(open, keyOf, (saved, present, key) =>
      counts.every((count) => count.get(key) === 1) ? inOrder(saved, present, key) : [],
    );
  }

  /** For each element, the number of the nearest matched sibling before it, or after it. */
  #neighbours(backwards: boolean): Map<Outline, number> {
    const numbers = new Map<Outline, number>();
    for (const [saved, present] of this.pairs) numbers.set(saved, saved.key).set(present, saved.key);
    const neighbours = new Map<Outline, number>();
    for (const siblings of [this.#saved, this.#present]) {
      let nearest = -1;
      for (const outline of backwards ? [...siblings].reverse() : siblings) {
        neighbours.set(outline, nearest);
        if (!outline.removed) nearest = numbers.get(outline) ?? nearest;
      }
    }
    return neighbours;
  }
}

function areInterchangeable(present: readonly Present[]): boolean {
  return !present.some(({ uncertain }) => uncertain);
}

/**
 * Whether a tag configures its parent, as a camera, a plane or `<hit-points>` does. A unique one matches by tag alone.
 */
function isSetting({ tag, type, hints }: Outline): boolean {
  return type !== undefined && (type.cosmetic || tag.endsWith('-plane') || !(type.spatial || hints.scripted));
}
