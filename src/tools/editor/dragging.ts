import { trackDrag } from '../ui/drag.js';
import { make, svg } from '../editing/make.js';
import type { ToolStore } from '../editing/tool-store.js';
import type { GraphView } from '../graph/graph-view.js';
import type { ScriptBackend } from '../backend/script-backend.js';
import type { Cards } from './cards.js';
import type { ScriptEdits } from './script-edits.js';
import { ACTIVATOR, type Side } from './placement.js';

/** The share of a block's card, at either end, that stands for before and after it. */
const END = 0.3;
const LINK_WORDS = { activator: 'fires this. With Shift, opens it', when: 'opens this', target: 'is its target' };

/** What letting go would do. */
interface Landing {
  readonly target?: Element;
  readonly side?: Side;
  readonly words: string;
  act(): void;
}

/** Drags nodes from the palette or from card to card, and wires from activators. */
export class Dragging {
  /** Lies over the whole editor. */
  readonly layer = make('div', 'drag-layer', { ariaHidden: 'true', hidden: true });
  readonly #store: ToolStore<ScriptBackend>;
  readonly #view: GraphView;
  readonly #cards: Cards;
  readonly #edits: ScriptEdits;
  readonly #signal: AbortSignal;
  readonly #ghost = make('div', 'ghost');
  readonly #wire = svg('path', {});

  constructor(store: ToolStore<ScriptBackend>, view: GraphView, cards: Cards, edits: ScriptEdits, signal: AbortSignal) {
    this.#store = store;
    this.#view = view;
    this.#cards = cards;
    this.#edits = edits;
    this.#signal = signal;
    const picture = svg('svg', { class: 'signal' });
    picture.append(this.#wire);
    this.layer.append(picture, this.#ghost);
    // Before the drawing hears it, and would pan.
    view.frame.addEventListener('pointerdown', (press) => this.#press(press), { capture: true });
  }

  /**
   * @param node - A new one, which is not on the page yet.
   * @param moved - Called when the press has become a drag.
   */
  fromPalette(press: PointerEvent, node: Element, title: string, moved: () => void): void {
    const edits = this.#edits;
    const { frame } = this.#view;
    const anywhere = { words: 'to the script', act: () => edits.add(node) };
    const isLoose = !this.#store.backend.isStep(node) || !this.#cards.nodes.length;
    this.#follow(press, title, (event) => {
      moved();
      const landing = this.#landingOf(node, event, true);
      if (landing || !isLoose) return landing;
      return frame.contains(this.#view.root.elementFromPoint(event.clientX, event.clientY)) ? anywhere : null;
    });
  }

  #press(press: PointerEvent): void {
    const store = this.#store;
    const node = this.#cards.hitBy(press);
    const view = this.#cards.of(node ?? null);
    if (press.button || !press.isPrimary) return;
    if (!node || !view) return void trackDrag(press, this.#signal, { move() {}, tap: () => store.select(null) });
    press.stopPropagation();
    const tap = (): void => store.select(node);
    const { title } = view.card;
    if (node.matches(ACTIVATOR)) this.#follow(press, title, (event) => this.#linkOf(node, event), tap, view.box);
    else this.#follow(press, title, (event) => this.#landingOf(node, event, false), tap);
  }

  #linkOf(activator: Element, event: PointerEvent): Landing | null {
    const target = this.#cards.nearest(event);
    const link = target && this.#edits.linkFor(activator, target, event.shiftKey);
    return link ? { target, side: 'inside', words: LINK_WORDS[link.name], act: () => this.#edits.wire(link) } : null;
  }

  #landingOf(node: Element, event: PointerEvent, isNew: boolean): Landing | null {
    const edits = this.#edits;
    const target = this.#cards.nearest(event);
    const view = this.#cards.of(target ?? null);
    if (!target || !view || !(isNew || edits.placement.isEditable(node))) return null;
    const { left, top, width, height } = view.box.getBoundingClientRect();
    const share = this.#view.horizontal ? (event.clientX - left) / width : (event.clientY - top) / height;
    const end = share < 0.5 ? 'before' : 'after';
    const isMiddle = share > END && share < 1 - END;
    const sides: Side[] = isMiddle ? ['inside', end, 'after'] : [end, 'inside', 'after'];
    for (const side of sides) {
      const position = edits.placement.positionFor(node, target, side);
      const act = (): void => (isNew ? edits.add(node, position) : edits.move(node, position));
      if (position) return { target, side, words: `${side} ${view.card.title}`, act };
    }
    return null;
  }

  /** @param wireFrom - The card that a wire is drawn from. */
  #follow(
    press: PointerEvent,
    title: string,
    landingAt: (event: PointerEvent) => Landing | null,
    tap?: () => void,
    wireFrom?: HTMLElement,
  ): void {
    const { layer } = this;
    const ghost = this.#ghost;
    let marked: HTMLElement | undefined;
    trackDrag(press, this.#signal, {
      move: (event) => {
        const landing = landingAt(event);
        layer.hidden = false;
        marked?.removeAttribute('data-drop');
        marked = this.#cards.of(landing?.target ?? null)?.box;
        marked?.setAttribute('data-drop', landing?.side ?? '');
        const { left, top, width } = layer.getBoundingClientRect();
        const [x, y] = [event.clientX - left, event.clientY - top];
        ghost.replaceChildren(make('strong', '', {}, title), landing ? ` ${landing.words}` : '');
        ghost.classList.toggle('lands', landing !== null);
        ghost.style.translate = `${Math.min(x + 14, width - ghost.offsetWidth)}px ${y + 16}px`;
        const from = wireFrom?.getBoundingClientRect();
        const start =
          from &&
          (this.#view.horizontal
            ? [from.right, from.top + from.height / 2]
            : [from.left + from.width / 2, from.bottom]);
        this.#wire.setAttribute('d', start ? `M${start[0] - left} ${start[1] - top}L${x} ${y}` : '');
      },
      drop: (event) => {
        const landing = landingAt(event);
        const cure = wireFrom ? 'Drop a wire on an On card, or on Activate for an object.' : 'It cannot go there.';
        if (landing) landing.act();
        else this.#store.setStatus(cure);
      },
      tap,
      end: () => {
        layer.hidden = true;
        marked?.removeAttribute('data-drop');
      },
    });
  }
}
