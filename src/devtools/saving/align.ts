import { attributeOf, byKey, isSignificant, type EditedNode, type Shape } from './file-edits.js';

/** A node of a complete tree, such as a parsed file's. */
export interface Complete<T extends Shape> extends Shape {
  readonly children: readonly T[];
}

/** Equal for two nodes that look the same, apart from their children. */
export function signatureOf({ tag, attributes = [], text = '' }: Shape): string {
  return JSON.stringify([tag, text.trim().replace(/\s+/g, ' '), attributes.map((pair) => pair.join('=')).sort()]);
}

const deepSignatureOf = (node: Shape): string => `${signatureOf(node)}(${node.children?.map(deepSignatureOf).join()})`;
const nameOf = (node: Shape): string => `${node.tag}#${attributeOf(node, 'id') ?? ''}`;

function grouped<T>(nodes: Iterable<T>, keyOf: (node: T) => string): Map<string, T[]> {
  const groups = new Map<string, T[]>();
  for (const node of nodes) {
    const key = keyOf(node);
    if (!groups.get(key)?.push(node)) groups.set(key, [node]);
  }
  return groups;
}

/** Whether about half of the attributes agree. */
function isSimilar(a: Shape, b: Shape): boolean {
  const shared = a.attributes?.filter(([name, value]) => attributeOf(b, name) === value).length ?? 0;
  return 2 * shared + 1 >= Math.min(a.attributes?.length ?? 0, b.attributes?.length ?? 0);
}

/** Pairs two lists of siblings, from the surest evidence to the weakest. What stays in doubt is left unpaired. */
function pairSiblings<T extends Shape>(wanted: readonly EditedNode[], offered: readonly T[]): Map<EditedNode, T> {
  const pairs = new Map<EditedNode, T>();
  const [left, free] = [new Set(wanted), new Set(offered)];
  const pair = (a: EditedNode, b: T): void => {
    if (!left.has(a) || !free.has(b)) return;
    pairs.set(a, b);
    left.delete(a);
    free.delete(b);
  };
  const pairGroups = (keyOf: (node: Shape) => string, isSure: (a: Shape[], b: Shape[]) => boolean): void => {
    const offers = grouped(free, keyOf);
    for (const [key, group] of grouped(left, keyOf)) {
      const offer = offers.get(key);
      if (offer && isSure(group, offer)) group.forEach((node, i) => pair(node, offer[i]));
    }
  };

  pairGroups(signatureOf, (a, b) => a.length === b.length);
  if (wanted.length === offered.length) {
    for (const [i, node] of wanted.entries())
      if (left.has(node) && signatureOf(node) === signatureOf(offered[i])) pair(node, offered[i]);
  }
  pairGroups(nameOf, (a, b) => attributeOf(a[0], 'id') !== null && a.length === b.length);
  // A script has added or removed one of several twins. It matters which only if their contents differ.
  pairGroups(signatureOf, (_, b) => new Set(b.map(deepSignatureOf)).size === 1);
  pairGroups(nameOf, (a, b) => a.length === b.length && a.every((node, i) => isSimilar(node, b[i])));
  return pairs;
}

/**
 * Finds the nodes of an edit's tree in a complete tree, by key. The two may differ, since a page's scripts change the DOM
 * and a file may have changed on disk.
 */
export function align<T extends Complete<T>>(edited: EditedNode, root: T): Map<number, T> {
  const found = new Map<number, T>();
  const taken = new Set<T>();
  const descend = (node: EditedNode, match: T): void => {
    found.set(node.key, match);
    taken.add(match);
    if (!node.children) return;
    const offered = match.children.filter((child) => !taken.has(child));
    for (const [child, its] of pairSiblings(node.children.filter(isSignificant), offered)) descend(child, its);
  };
  descend(edited, root);

  // An element that a script has moved to another parent is still known by its id.
  const lost = [...byKey(edited).values()].filter((node) => !found.has(node.key) && attributeOf(node, 'id'));
  if (!lost.length) return found;
  const all = (node: T): T[] => [node, ...node.children.flatMap(all)];
  const named = grouped(all(root), nameOf);
  for (const node of lost) {
    const matches = named.get(nameOf(node));
    if (matches?.length === 1 && !found.has(node.key) && !taken.has(matches[0])) descend(node, matches[0]);
  }
  return found;
}
