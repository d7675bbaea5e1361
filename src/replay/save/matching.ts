import { isWithin } from '../../core/tree.js';
import { survey } from '../moment.js';
import type { Entry } from './entry.js';

/** An element of a save, by its number, or of the page, with the kit elements and the HTML directly inside it. */
export interface Outline<Key> {
  readonly key: Key;
  readonly tag: string;
  readonly attributes: ReadonlyMap<string, string>;
  readonly children: Outline<Key>[];
}

/** What these hold depends on how far the game has come. */
const STAMPERS = new Set(['prefab-copy', 'tile-map', 'flow-macro']);

function outlines<Key>(
  rows: Iterable<readonly [Key, { readonly parent: Key | null } & Pick<Outline<Key>, 'tag' | 'attributes'>]>,
): Map<Key, Outline<Key>> {
  const all = new Map<Key, Outline<Key>>();
  for (const [key, { parent, tag, attributes }] of rows) {
    const outline = { key, tag, attributes, children: [] };
    if (parent !== null) all.get(parent)?.children.push(outline);
    all.set(key, outline);
  }
  return all;
}

export function outlineSave(table: readonly Entry[]): Outline<number>[] {
  return [...outlines(table.entries()).values()];
}

export function outlinePage(stage: Element): Map<Element, Outline<Element>> {
  const sightings = [...survey(stage, null, new Map())];
  return outlines(sightings.map(([element, sighting]) => [element, { ...sighting, tag: element.localName }] as const));
}

export function idOf({ attributes }: Pick<Outline<unknown>, 'attributes'>): string {
  return attributes.get('id') ?? '';
}

/** A `<hud-panel>` has a `tabindex` only on a screen where it scrolls. */
function markupOf({ tag, attributes }: Outline<unknown>): string {
  const others = [...attributes].filter(([name]) => name !== 'id' && name !== 'tabindex');
  return JSON.stringify([tag, others.sort(([a], [b]) => (a < b ? -1 : 1))]);
}

function branchOf(outline: Outline<unknown>): string {
  const stamps = STAMPERS.has(outline.tag) || (outline.tag === 'flow-script' && outline.attributes.has('src'));
  return `${markupOf(outline)}(${stamps ? '' : outline.children.map(branchOf).join()})`;
}

function groups<T>(items: Iterable<T>, keyOf: (item: T) => string): Map<string, T[]> {
  const all = new Map<string, T[]>();
  for (const item of items) {
    const key = keyOf(item);
    const group = all.get(key) ?? [];
    all.set(key, group);
    group.push(item);
  }
  return all;
}

/**
 * Finds a save's elements among the page's, which have the same parent. One with an id is known by that. The others
 * are known by their attributes and all inside them, else by their attributes, else by being all that is left of a tag.
 * @param ids - All the ids in the save. An element of the page that has one is not taken for another.
 * @param guess - Whether that last way counts.
 */
export function pairUp(
  saved: readonly Outline<number>[],
  present: readonly Outline<Element>[],
  ids: ReadonlySet<string>,
  guess = true,
): Map<number, Element> {
  const pairs = new Map<number, Element>();
  const free = new Set(present);
  const pass = (
    wanted: readonly Outline<number>[],
    keyOf: (outline: Outline<unknown>) => string,
    all = false,
  ): void => {
    const open = wanted.filter(({ key }) => !pairs.has(key));
    const candidates = groups(open.length ? free : [], keyOf);
    for (const [key, group] of groups(open, keyOf)) {
      const others = candidates.get(key) ?? [];
      if (all && others.length !== group.length) continue;
      others.slice(0, group.length).forEach((other, i) => {
        pairs.set(group[i].key, other.key);
        free.delete(other);
      });
    }
  };
  pass(saved.filter(idOf), (outline) => `${outline.tag}#${idOf(outline)}`);
  for (const other of free) if (idOf(other) && ids.has(idOf(other))) free.delete(other);
  const nameless = saved.filter((outline) => !idOf(outline));
  pass(nameless, branchOf);
  pass(nameless, markupOf);
  if (guess) pass(nameless, ({ tag }) => tag, true);
  return pairs;
}

/** The elements of a tag and an id, or of no id, that are on the page and not in the stage. */
export function alikeOutside(stage: Element, tag: string, id: string): Element[] {
  const roots = new Set([stage.getRootNode() as ParentNode, stage.ownerDocument]);
  return [...roots]
    .flatMap((root) => [...root.querySelectorAll(CSS.escape(tag) || ':not(*)')])
    .filter((element) => element.id === id && !isWithin(element, stage));
}
