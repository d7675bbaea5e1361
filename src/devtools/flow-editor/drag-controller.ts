import type { Point } from '@dagrejs/dagre';
import type { ReactiveController, ReactiveElement } from 'lit';
import type { DropSide } from '../flow-graph/card.js';
import type { Card } from '../flow-graph/model.js';
import { trackDrag } from '../ui/drag.js';
import { ACTIVATOR } from './placement.js';
import type { FlowEditorStore } from './store.js';

/** The fraction of a block's card, at each end, that means "before" or "after" rather than "inside". */
const EDGE_FRACTION = 0.3;
/** CSS pixels around a card within which a drop counts as on it. */
const DROP_MARGIN = 28;
const LINK_HINTS = { activator: 'fires this. With Shift, opens it', when: 'opens this', target: 'is its target' };

/** What releasing the pointer would do. */
interface DropAction {
  readonly mark?: { readonly target: Element; readonly side: DropSide };
  readonly hint: string;
  apply(): void;
}

interface DragOptions {
  readonly title: string;
  readonly actionAt: (event: PointerEvent) => DropAction | undefined;
  readonly onTap?: () => void;
  /** The card from which a wire is dragged. */
  readonly wireFrom?: Card;
}

/** What to draw for the drag in progress. Points are in CSS pixels from the editor's top left corner. */
export interface DragPreview {
  readonly title: string;
  /** Undefined where nothing can be dropped. */
  readonly hint: string | undefined;
  readonly pointer: Point;
  readonly wireStart: Point | undefined;
}

function distanceTo({ left, right, top, bottom }: DOMRect, { clientX: x, clientY: y }: MouseEvent): number {
  return Math.hypot(Math.max(left - x, 0, x - right), Math.max(top - y, 0, y - bottom));
}

/** Drags nodes from the palette or between cards, and wires from activators. */
export class DragController implements ReactiveController {
  preview: DragPreview | undefined;
  readonly #host: ReactiveElement & { readonly store: FlowEditorStore };
  #cancel: (() => void) | undefined;

  constructor(host: ReactiveElement & { readonly store: FlowEditorStore }) {
    this.#host = host;
    host.addController(this);
  }

  hostDisconnected(): void {
    this.#cancel?.();
  }

  /**
   * @param node - A new element that is not in the page yet.
   * @param onDrag - Called once the press has become a drag.
   */
  startFromPalette(press: PointerEvent, node: Element, title: string, onDrag: () => void): void {
    const { backend, edits, nodes, view } = this.#host.store;
    const needsNoTarget = !backend.isStep(node) || !nodes.size;
    const append = { hint: 'to the script', apply: () => edits.add(node) };
    const actionAt = (event: PointerEvent): DropAction | undefined => {
      onDrag();
      const isOverGraph = distanceTo(view.getBoundingClientRect(), event) === 0;
      return this.#placeAction(node, event, true) ?? (needsNoTarget && isOverGraph ? append : undefined);
    };
    this.#track(press, { title, actionAt });
  }

  /** A tap selects a card or clears the selection. A drag moves a card, or draws a wire from an activator. */
  startFromGraph(press: PointerEvent): void {
    const { store } = this.#host;
    if (press.button || !press.isPrimary || !store.view.isGraphEvent(press)) return;
    const card = store.view.cardOf(press);
    const node = card && store.nodes.get(card);
    const onTap = (): void => store.select(node ?? null);
    if (!card || !node) return void trackDrag(press, store.signal, { tap: onTap });
    const isWire = node.matches(ACTIVATOR);
    this.#track(press, {
      title: card.title,
      actionAt: (event) => (isWire ? this.#wireAction(node, event) : this.#placeAction(node, event, false)),
      onTap,
      wireFrom: isWire ? card : undefined,
    });
  }

  #nearestCard(event: PointerEvent): { card: Card; target: Element; rect: DOMRect } | undefined {
    const { view, nodes } = this.#host.store;
    if (distanceTo(view.getBoundingClientRect(), event)) return undefined;
    let nearest;
    let limit = DROP_MARGIN;
    for (const [card, rect] of view.cardRects()) {
      const [target, distance] = [nodes.get(card), distanceTo(rect, event)];
      if (target && distance < limit) [nearest, limit] = [{ card, target, rect }, distance];
    }
    return nearest;
  }

  #wireAction(activator: Element, event: PointerEvent): DropAction | undefined {
    const { edits } = this.#host.store;
    const target = this.#nearestCard(event)?.target;
    const link = target && edits.linkFor(activator, target, event.shiftKey);
    if (!link) return undefined;
    return { mark: { target, side: 'inside' }, hint: LINK_HINTS[link.name], apply: () => edits.wire(link) };
  }

  #placeAction(node: Element, event: PointerEvent, isNew: boolean): DropAction | undefined {
    const { edits, view } = this.#host.store;
    const nearest = this.#nearestCard(event);
    if (!nearest || !(isNew || edits.placement.isEditable(node))) return undefined;
    const { card, target, rect } = nearest;
    const along = view.horizontal ? (event.clientX - rect.left) / rect.width : (event.clientY - rect.top) / rect.height;
    const nearerEnd = along < 0.5 ? 'before' : 'after';
    const isMiddle = along > EDGE_FRACTION && along < 1 - EDGE_FRACTION;
    const sides: DropSide[] = isMiddle ? ['inside', nearerEnd, 'after'] : [nearerEnd, 'inside', 'after'];
    for (const side of sides) {
      const position = edits.placement.positionFor(node, target, side);
      const apply = (): void => (isNew ? edits.add(node, position) : edits.move(node, position));
      if (position) return { mark: { target, side }, hint: `${side} ${card.title}`, apply };
    }
    return undefined;
  }

  #track(press: PointerEvent, { title, actionAt, onTap, wireFrom }: DragOptions): void {
    const { store } = this.#host;
    this.#cancel = trackDrag(press, store.signal, {
      move: (event) => {
        const action = actionAt(event);
        const pointer = this.#toLocal(event.clientX, event.clientY);
        this.#show({ title, hint: action?.hint, pointer, wireStart: wireFrom && this.#portOf(wireFrom) }, action);
      },
      drop: (event) => {
        const action = actionAt(event);
        if (action) action.apply();
        else
          store.setStatus(
            wireFrom ? 'Drop a wire on an On card, or on Activate for an object.' : 'It cannot go there.',
          );
      },
      tap: onTap,
      end: () => this.#show(undefined, undefined),
    });
  }

  #show(preview: DragPreview | undefined, action: DropAction | undefined): void {
    const { store } = this.#host;
    this.preview = preview;
    this.#host.requestUpdate();
    if (!store.signal.aborted) store.markDrop(action?.mark ?? null);
  }

  /** The point at which wires leave a card. */
  #portOf(card: Card): Point | undefined {
    const { view } = this.#host.store;
    const rect = view.cardRects().get(card);
    if (!rect) return undefined;
    const { left, top, right, bottom } = rect;
    return view.horizontal ? this.#toLocal(right, (top + bottom) / 2) : this.#toLocal((left + right) / 2, bottom);
  }

  #toLocal(x: number, y: number): Point {
    const { left, top } = this.#host.getBoundingClientRect();
    return { x: x - left, y: y - top };
  }
}
