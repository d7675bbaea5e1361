import type { Outline } from './outline.js';

/**
 * Attributes that say what an element listens for, acts on or is made from. Elements that differ in one do not match.
 */
const SUBJECT = ['name', 'target', 'action', 'template', 'event', 'activator'];

/** Above this many comparisons in one group, edited elements are left unmatched. */
const MAX_COMPARISONS = 100_000;
/** The fraction of features that two elements must have in common. */
const MIN_SIMILARITY = 0.5;
/**
 * The alternative test, for an edit that only added or only deleted: the fraction of the smaller element's features.
 */
const MIN_OVERLAP = 0.75;
/** How much better than any rival a match must be. */
const MARGIN = 0.1;

/** A multiset: how many times each item occurs. */
export type Bag = ReadonlyMap<string, number>;

export function bagOf(items: Iterable<string>): Bag {
  const bag = new Map<string, number>();
  for (const item of items) bag.set(item, (bag.get(item) ?? 0) + 1);
  return bag;
}

export function sizeOf(bag: Bag): number {
  return [...bag.values()].reduce((sum, count) => sum + count, 0);
}

export function countShared(a: Bag, b: Bag): number {
  let shared = 0;
  for (const [item, count] of a) shared += Math.min(count, b.get(item) ?? 0);
  return shared;
}

/** The file that an element instantiates, without a query such as `?v=2`. */
export function sourceFileOf({ instantiates, traits }: Outline): string {
  return (instantiates && traits.get('src')?.split('?')[0]) || '';
}

/** A key of an element's tag, and what it acts on or is made from. */
export function kindOf(outline: Outline): string {
  return JSON.stringify([outline.tag, sourceFileOf(outline), SUBJECT.map((name) => outline.traits.get(name))]);
}

/** For an element and each descendant: one feature for its kind, and one for each of its values. */
function* featuresInside(outline: Outline): Generator<string> {
  const { tag, id, place, behaviour } = outline;
  const kind = kindOf(outline);
  const values = behaviour.filter(([name]) => !SUBJECT.includes(name)).map((trait) => trait.join('='));
  if (id) values.push(`#${id}`);
  if (outline.traits.has('position') || outline.traits.has('at')) values.push(place);
  // A bare <flow-start> is in nearly every script, so it does not distinguish them.
  if (values.length || behaviour.length) yield kind;
  for (const value of values) yield `${tag} ${kind} ${value}`;
  for (const part of outline.parts) yield* featuresInside(part);
}

function featuresOf(outline: Outline): Bag {
  // The elements being compared share a position, which counts as a feature even if it is the default.
  const { type, traits } = outline;
  const atOrigin = type?.spatial && !traits.has('position') && !traits.has('at') ? ['(origin)'] : [];
  return bagOf([...atOrigin, ...outline.behaviour.map(([name]) => name), ...featuresInside(outline)]);
}

/** What an element's descendants act on, such as the variables that a script sets. */
function* subjectsInside({ parts }: Outline): Generator<string> {
  for (const part of parts) {
    if (['name', 'target', 'action'].some((name) => part.traits.has(name))) yield kindOf(part);
    yield* subjectsInside(part);
  }
}

/** The fraction of the smaller bag that is also in the other; 1 if either is empty. */
export function overlap(a: Bag, b: Bag): number {
  const smaller = Math.min(sizeOf(a), sizeOf(b));
  return smaller ? countShared(a, b) / smaller : 1;
}

/** From 0 to 1, where 0 means too different to be the same element. */
function similarity(a: Bag, b: Bag, [sizeA, sizeB]: readonly [number, number]): number {
  const shared = countShared(a, b);
  const dice = shared && (2 * shared) / (sizeA + sizeB);
  return dice >= MIN_SIMILARITY || shared >= MIN_OVERLAP * Math.min(sizeA, sizeB) ? dice : 0;
}

/** The index of the score that is clearly the best, or -1. */
function clearBest(scores: readonly number[]): number {
  const best = scores.reduce((most, score) => Math.max(most, score), 0);
  const contenders = scores.filter((score) => score > 0 && score > best - MARGIN);
  return contenders.length === 1 ? scores.indexOf(best) : -1;
}

/** Pairs elements that are clearly each other's best match. */
export function pairSimilar<A extends Outline, B extends Outline>(
  saved: readonly A[],
  present: readonly B[],
): [A, B][] {
  if (!present.length || saved.length * present.length > MAX_COMPARISONS) return [];
  const others = present.map(featuresOf);
  const sizes = others.map(sizeOf);
  const subjects = present.map((outline) => bagOf(subjectsInside(outline)));
  const scores = saved.map((outline) => {
    const [own, ownSubjects] = [featuresOf(outline), bagOf(subjectsInside(outline))];
    const size = sizeOf(own);
    // Two scripts that wait alike and then do different things are different scripts.
    return others.map((other, j) =>
      overlap(ownSubjects, subjects[j]) < MIN_SIMILARITY ? 0 : similarity(own, other, [size, sizes[j]]),
    );
  });
  return saved.flatMap((outline, i) => {
    const j = clearBest(scores[i]);
    return j >= 0 && clearBest(scores.map((row) => row[j])) === i ? [[outline, present[j]] as [A, B]] : [];
  });
}
