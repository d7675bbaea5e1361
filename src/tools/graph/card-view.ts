import type { GraphBackend } from '../backend/graph-backend.js';
import type { Layout } from './layout.js';
import type { Card } from './model.js';

/** Game seconds for which a node stays lit after it has run. Most take no time, and would never be seen to run. */
const AFTERGLOW = 0.7;

/** The states of the kit's nodes and activators that a card shows. */
interface Gate extends Element {
  readonly open?: boolean;
  readonly spent?: boolean;
}

export function addChild<Tag extends keyof HTMLElementTagNameMap>(
  parent: ParentNode,
  tag: Tag,
  className: string,
  text = '',
): HTMLElementTagNameMap[Tag] {
  return parent.appendChild(Object.assign(document.createElement(tag), { className, textContent: text }));
}

/** One card on the page. */
export class CardView {
  readonly card: Card;
  readonly box: HTMLElement;
  readonly #backend: GraphBackend;
  readonly #mark: HTMLElement | null = null;
  #shown = '';
  #lit = false;

  constructor(list: HTMLElement, card: Card, backend: GraphBackend) {
    this.card = card;
    this.#backend = backend;
    this.box = addChild(list, 'li', '');
    this.box.title = card.detail;
    const head = addChild(this.box, 'div', 'head');
    addChild(head, 'span', 'title', card.title);
    if (card.detail) addChild(this.box, 'div', 'detail', card.detail);
    if (card.kind === 'variable' || card.element?.localName === 'flow-on') {
      this.#mark = addChild(head, 'span', 'mark');
      this.#mark.part.add(card.kind === 'variable' ? 'value' : 'gate');
    }
    this.refresh();
  }

  /** Tells whether it has just lit up. */
  refresh(): boolean {
    const { kind, element, title } = this.card;
    const states = element && kind !== 'variable' ? this.#statesOf(element) : [];
    const value = element && kind === 'variable' ? (this.#backend.textOf(element, title) ?? 'not set') : null;
    const className = ['card', kind, ...states].join(' ');
    const shown = `${className} ${value}`;
    if (shown === this.#shown) return false;
    this.#shown = shown;
    const running = states.includes('running');
    this.box.className = className;
    this.box.part.value = running ? 'node running' : 'node';
    this.box.ariaCurrent = running ? 'step' : null;
    if (this.#mark) this.#mark.textContent = value ?? (states.includes('on') ? 'ON' : 'OFF');
    if (value !== null) this.box.title = value;
    const wasLit = this.#lit;
    this.#lit = running || states.includes('ran');
    return this.#lit && !wasLit;
  }

  place({ boxes }: Layout): void {
    const at = boxes.get(this.card);
    if (at) this.box.style.translate = `${at.x - at.width / 2}px ${at.y - at.height / 2}px`;
  }

  /** Marks it with a problem's message, or with none as sound. */
  blame(message: string | undefined): void {
    this.box.toggleAttribute('data-problem', message !== undefined);
    this.box.title = message ?? this.card.detail;
  }

  #statesOf(element: Gate): string[] {
    const backend = this.#backend;
    const states: string[] = [];
    const ranAt = backend.ranAt(element);
    const script = element.closest('flow-script');
    const idle = !backend.isActive(element) || (backend.isNode(element) && script?.running === false);
    if (backend.isWaitingAt(element)) states.push(this.card.block ? 'within' : 'running');
    else if (ranAt >= 0 && backend.tick - ranAt < AFTERGLOW * backend.rate) states.push('ran');
    else if (idle || element.spent) states.push('idle');
    if (this.#mark && element.open && !element.spent && !idle) states.push('on');
    return states;
  }
}
