import { childContainerOf } from '../editing/authored.js';
import { nameOf } from '../editing/format.js';

/** The most rows for one element's children, or for a search. */
const MAX_ROWS = 300;
/** The first of these attributes that an element has is shown beside its name. */
const SUMMARY_ATTRIBUTES = ['template', 'src', 'name', 'action', 'event', 'activator', 'shape', 'type'];

export interface TreeRow {
  readonly element: Element;
  /** 1 for a root. */
  readonly level: number;
  /** Undefined for a leaf, and in search results. */
  readonly expanded: boolean | undefined;
}

export interface TreeRows {
  readonly rows: readonly TreeRow[];
  /** How many elements the row limit has left out. */
  readonly omitted: number;
}

/** A few words that tell an element apart from others with the same tag. */
export function summaryOf(element: Element): string {
  const first = element.firstElementChild;
  for (const name of SUMMARY_ATTRIBUTES) {
    const value =
      element.getAttribute(name) ?? (name === 'src' && first?.matches('gltf-model') && first.getAttribute(name));
    if (value) return value.slice(value.lastIndexOf('/') + 1);
  }
  return element.firstChild instanceof Text ? element.firstChild.data.trim().slice(0, 40) : '';
}

/**
 * Rows for the roots and for the children of each expanded element.
 * @param pinned - Elements that get a row even past the limit.
 */
export function expandedRows(
  roots: readonly Element[],
  expanded: WeakSet<Element>,
  pinned: ReadonlySet<Element>,
): TreeRows {
  const rows: TreeRow[] = [];
  let omitted = 0;
  const visit = (elements: readonly Element[], level: number): void =>
    elements.forEach((element, i) => {
      if (i >= MAX_ROWS && !pinned.has(element)) return void omitted++;
      const container = childContainerOf(element);
      const row = { element, level, expanded: container.firstElementChild ? expanded.has(element) : undefined };
      rows.push(row);
      if (row.expanded) visit([...container.children], level + 1);
    });
  visit(roots, 1);
  return { rows, omitted };
}

/** A flat list of the elements whose name or summary contains `query`, which is in lower case. */
export function matchingRows(roots: readonly Element[], query: string): TreeRows {
  const rows: TreeRow[] = [];
  let omitted = 0;
  const visit = (element: Element): void => {
    if (`${nameOf(element)} ${summaryOf(element)}`.toLowerCase().includes(query)) {
      if (rows.length < MAX_ROWS) rows.push({ element, level: 1, expanded: undefined });
      else omitted++;
    }
    for (const child of childContainerOf(element).children) visit(child);
  };
  roots.forEach(visit);
  return { rows, omitted };
}
