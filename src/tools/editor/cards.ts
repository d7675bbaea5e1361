import { update } from '../editing/make.js';
import type { CardView } from '../graph/card-view.js';
import type { GraphView } from '../graph/graph-view.js';
import type { Card } from '../graph/model.js';

const SCOPE = 'flow-script, prefab-copy, hybrid-stage';
/** CSS pixels around a card in which a drop still counts as on it. */
const NEAR = 28;

/** The element to edit for a card. A variable has one only if a `<flow-var>` declares it. */
function nodeOf({ kind, element, title }: Card): Element | null {
  if (kind !== 'variable' || !element) return element;
  const declares = (other: Element): boolean =>
    other.getAttribute('name') === title && other.closest(SCOPE) === element;
  return [...element.querySelectorAll('flow-var')].find(declares) ?? null;
}

/** The drawing's cards, as things to select and to drop on. To a screen reader they are a list box. */
export class Cards {
  readonly #view: GraphView;
  #seen: readonly CardView[] = [];
  #byNode = new Map<Element, CardView>();

  constructor(view: GraphView) {
    this.#view = view;
    view.frame.role = 'listbox';
    view.frame.ariaLabel = 'Nodes. Arrows select, Alt and arrows move, Enter edits, Shift and arrows pan.';
  }

  /** In the order of the flows. */
  get nodes(): Element[] {
    return [...this.#all.keys()];
  }

  of(node: Element | null): CardView | undefined {
    return node ? this.#all.get(node) : undefined;
  }

  /** The node whose card an event happened on. */
  hitBy({ target }: Event): Element | undefined {
    return [...this.#all].find(([, { box }]) => box.contains(target as Node))?.[0];
  }

  nearest({ clientX: x, clientY: y }: MouseEvent): Element | undefined {
    const gapTo = (box: Element): number => {
      const { left, right, top, bottom } = box.getBoundingClientRect();
      return Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
    };
    let [best, min]: [Element | undefined, number] = [undefined, NEAR];
    for (const [node, { box }] of gapTo(this.#view.frame) ? [] : this.#all) {
      const gap = gapTo(box);
      if (gap < min) [best, min] = [node, gap];
    }
    return best;
  }

  mark(selection: Element | null, breakpoints: ReadonlySet<Element>, held: Element | null): void {
    const { frame, horizontal } = this.#view;
    for (const [node, { box }] of this.#all) {
      const stops = breakpoints.has(node);
      update(box, { ariaSelected: String(node === selection), ariaDescription: stops ? 'breakpoint' : null });
      box.toggleAttribute('data-breakpoint', stops);
      box.toggleAttribute('data-held', node === held);
    }
    frame.classList.toggle('across', horizontal);
    const id = this.of(selection)?.box.id;
    if (!id) frame.removeAttribute('aria-activedescendant');
    else if (frame.getAttribute('aria-activedescendant') !== id) frame.setAttribute('aria-activedescendant', id);
  }

  get #all(): ReadonlyMap<Element, CardView> {
    const { views } = this.#view;
    if (views === this.#seen) return this.#byNode;
    this.#seen = views;
    this.#byNode = new Map();
    views.forEach((view, i) => {
      const node = nodeOf(view.card);
      Object.assign(view.box, { role: 'option', id: `card-${i}` });
      if (node) this.#byNode.set(node, view);
    });
    const list = views.at(0)?.box.parentElement;
    if (list) list.role = 'none';
    return this.#byNode;
  }
}
