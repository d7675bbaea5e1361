import type { ReactiveControllerHost } from 'lit';
import { trackDrag } from '../ui/drag.js';
import type { InspectorStore } from './store.js';

export interface TreeDrop {
  readonly target: Element;
  readonly side: 'before' | 'inside' | 'after';
}

/** The share of a row's height, at its top and at its bottom, that means beside it and not inside it. */
const EDGE = 0.28;
/** CSS pixels from the list's ends within which a drag scrolls it, and how far for each move. */
const SCROLL = { margin: 20, step: 8 };

/** Drags the selected rows of the tree to another place in it. */
export class TreeDrag {
  /** Where the rows would land. */
  drop: TreeDrop | null = null;
  /** Whether the last press became a drag, which a click may still follow. */
  dragged = false;
  readonly #host: ReactiveControllerHost & { store: InspectorStore };
  readonly #elementOf: (row: Element | null) => Element | undefined;

  /** @param elementOf - Gives the element that a row, or a part of one, stands for. */
  constructor(
    host: ReactiveControllerHost & { store: InspectorStore },
    elementOf: (row: Element | null) => Element | undefined,
  ) {
    this.#host = host;
    this.#elementOf = elementOf;
  }

  start(press: PointerEvent): void {
    const { store } = this.#host;
    const list = press.currentTarget as HTMLElement;
    const element = this.#elementOf(press.target as Element);
    this.dragged = false;
    if (!element || press.button || store.pending) return;
    trackDrag(press, store.signal, {
      move: (event) => {
        if (!this.dragged && !store.selected.includes(element)) store.select(element);
        this.dragged = true;
        const { top, bottom } = list.getBoundingClientRect();
        if (event.clientY < top + SCROLL.margin) list.scrollTop -= SCROLL.step;
        if (event.clientY > bottom - SCROLL.margin) list.scrollTop += SCROLL.step;
        this.#show(this.#dropAt(list, event));
      },
      drop: () => this.drop && store.arranging.moveTo(this.drop.target, this.drop.side),
      end: () => this.#show(null),
    });
  }

  #dropAt(list: Element, { clientX, clientY }: PointerEvent): TreeDrop | null {
    const { arranging, templates, level, selected } = this.#host.store;
    const row = (list.getRootNode() as ShadowRoot).elementFromPoint(clientX, clientY)?.closest('.row') ?? null;
    const target = this.#elementOf(row);
    if (!row || !target || selected.includes(target) || level.lockOf(target)) return null;
    const { top, height } = row.getBoundingClientRect();
    const share = (clientY - top) / height;
    const parent = templates.ancestorsOf(target).at(0);
    // The line under an open row is above its first child.
    const isAfter = share > 1 - EDGE && row.ariaExpanded !== 'true';
    const side = parent && share < EDGE ? 'before' : parent && isAfter ? 'after' : 'inside';
    return arranging.canMoveInto(side === 'inside' ? target : (parent ?? target)) ? { target, side } : null;
  }

  #show(drop: TreeDrop | null): void {
    this.drop = drop;
    this.#host.requestUpdate();
  }
}
