/** Up to this many elements, comparing pairs is cheaper than walking the stage. */
const MAX_PAIRWISE_SORT = 16;

/** The parent element or, at the top of a shadow root, its host. */
export function parentOf(element: Element): Element | null {
  return element.parentElement ?? (element.parentNode as ShadowRoot | null)?.host ?? null;
}

/** The nearest element above `element` of the given class. */
export function ancestorOf<T>(element: Element, type: abstract new () => T): T | null {
  for (let above = parentOf(element); above; above = parentOf(above)) if (above instanceof type) return above;
  return null;
}

export function isWithin(element: Element, ancestor: Element): boolean {
  for (let at: Element | null = element; at; at = parentOf(at)) if (at === ancestor) return true;
  return false;
}

/** Visits the descendants of `root` in document order, including open shadow roots. Return false to skip a subtree. */
export function walk(root: Element | ShadowRoot, visit: (element: Element) => boolean | undefined | void): void {
  if (root instanceof Element && root.shadowRoot) walk(root.shadowRoot, visit);
  for (let child = root.firstElementChild; child; child = child.nextElementSibling) {
    if (visit(child) !== false) walk(child, visit);
  }
}

/** Sorts `items` by their elements' document order. Any that are not below `root` come last. */
export function inDocumentOrder<T extends { readonly element: Element }>(root: Element, items: Iterable<T>): T[] {
  const all = [...items];
  if (all.length < 2) return all;
  const tree = root.getRootNode();
  if (all.length <= MAX_PAIRWISE_SORT && all.every(({ element }) => element.getRootNode() === tree)) {
    return all.sort((a, b) => {
      if (a.element === b.element) return 0;
      return a.element.compareDocumentPosition(b.element) & Node.DOCUMENT_POSITION_FOLLOWING ? -1 : 1;
    });
  }
  const rank = new Map<Element, number>(all.map(({ element }) => [element, Number.MAX_SAFE_INTEGER]));
  let next = 0;
  rank.set(root, next++);
  walk(root, (element) => {
    if (rank.has(element)) rank.set(element, next++);
  });
  return all.sort((a, b) => (rank.get(a.element) ?? 0) - (rank.get(b.element) ?? 0));
}

/** A set that is read in document order, so that results never depend on insertion order. */
export class DocumentOrderSet<T extends { readonly element: Element }> {
  readonly #root: Element;
  readonly #items = new Set<T>();
  #sorted: readonly T[] | null = null;

  constructor(root: Element) {
    this.#root = root;
  }

  /** The items in document order. Safe to iterate while the set changes. */
  get all(): readonly T[] {
    return (this.#sorted ??= inDocumentOrder(this.#root, this.#items));
  }

  /** Also call it for an item whose element has moved. */
  add(item: T): void {
    this.#items.add(item);
    this.#sorted = null;
  }

  delete(item: T): void {
    if (this.#items.delete(item)) this.#sorted = null;
  }
}
