// The entry of the part that <flow-graph> loads on first need. This folder imports only types from the rest of the kit.
import { isUnresolved } from '../editing/unresolved.js';
import type { GraphBackend } from '../backend/graph-backend.js';
import { CardView, addChild } from './card-view.js';
import { layOutSubgraphs, type Layout, type Size } from './layout.js';
import { sameModel, type Card, type Model } from './model.js';
import { pack } from './packing.js';
import { AUTO_ZOOM, PanZoom } from './pan-zoom.js';
import { readModel } from './reader.js';
import { graphStyles } from './styles.js';
import { drawWires } from './wires.js';

/** What a drawing asks of the editor around it. */
export interface GraphEditor {
  /** The card to keep in view. */
  readonly interest: Card | undefined;
  afterRefresh(): void;
}

/** Draws the scripts at or below an element into a shadow root, until `signal` is aborted. */
export class GraphView {
  readonly root: ShadowRoot;
  readonly subject: Element;
  readonly frame: HTMLElement;
  /** With one, every node has a card, and the view stays on what is being edited. */
  editor: GraphEditor | null = null;
  readonly #backend: GraphBackend;
  readonly #sheet: HTMLElement;
  readonly #note: HTMLElement;
  readonly #panZoom: PanZoom;
  readonly #edits = new MutationObserver((records) => {
    if (records.some(({ target }) => this.#views.some(({ card }) => card.element === target))) this.refresh(true);
  });
  #model: Model | null = null;
  #views: CardView[] = [];
  /** Down the page and across it. Cards can be measured only while the graph is shown. */
  #subgraphs: readonly [Layout[], Layout[]] | null = null;
  #layout: Layout | null = null;
  #stale = true;
  #visible = true;
  #problemsSeen = 0;

  constructor(root: ShadowRoot, subject: Element, backend: GraphBackend, signal: AbortSignal) {
    this.root = root;
    this.subject = subject;
    this.#backend = backend;
    if (!root.adoptedStyleSheets.includes(graphStyles)) root.adoptedStyleSheets.push(graphStyles);
    const frame = (this.frame = addChild(root, 'div', 'frame'));
    Object.assign(frame, { tabIndex: 0, role: 'group', ariaLabel: 'Flow graph. Arrows pan, + and - zoom, 0 fits.' });
    this.#sheet = addChild(frame, 'div', 'sheet');
    this.#note = addChild(root, 'p', 'note');
    this.#panZoom = new PanZoom(frame, this.#sheet);
    this.#addControls(root);

    const resizes = new ResizeObserver(() => this.#arrange());
    const sightings = new IntersectionObserver((entries) => {
      this.#visible = entries[entries.length - 1].isIntersecting;
      this.refresh(false);
    });
    resizes.observe(frame);
    sightings.observe(frame);
    this.#edits.observe(subject, { subtree: true, attributes: true });
    signal.addEventListener('abort', () => {
      for (const observer of [resizes, sightings, this.#edits]) observer.disconnect();
      root.replaceChildren();
    });
    this.refresh(true);
  }

  get views(): readonly CardView[] {
    return this.#views;
  }

  /** Whether flows run across the page, and not down it. */
  get horizontal(): boolean {
    return this.#layout?.horizontal ?? false;
  }

  /** @param reshaped - Whether the script itself may have changed, and not only its state. */
  refresh(structureChanged: boolean): void {
    this.#stale ||= structureChanged;
    if (!this.#visible) return;
    const stale = this.#stale;
    if (stale) this.#read();
    let lit: Card | undefined;
    for (const view of this.#views) if (view.refresh()) lit = view.card;
    if (lit && !this.editor) this.#panZoom.follow(this.#layout?.boxes.get(lit), true);
    if (stale || this.#problemsSeen < this.#backend.problems.length) this.#blame();
    this.editor?.afterRefresh();
  }

  /** Pans no more than it must to show a card. */
  reveal(card: Card): void {
    const box = this.#layout?.boxes.get(card);
    if (box) this.#panZoom.reveal(box);
  }

  rewind(): void {
    for (const { card } of this.#views) if (card.element) this.#backend.forget(card.element);
  }

  fit(): void {
    this.#panZoom.fit();
  }

  #addControls(root: ShadowRoot): void {
    const controls = addChild(root, 'div', 'controls');
    controls.part.add('controls');
    const add = (text: string, ariaLabel: string, onclick: () => void): unknown =>
      Object.assign(addChild(controls, 'button', '', text), { ariaLabel, onclick });
    add('−', 'Zoom out', () => this.#panZoom.zoomBy(-1));
    add('+', 'Zoom in', () => this.#panZoom.zoomBy(1));
    add('Fit', 'Fit the whole graph', () => this.fit());
  }

  #blame(): void {
    const { problems } = this.#backend;
    const messages = new Map(problems.filter(isUnresolved).map(({ element, message }) => [element, message]));
    this.#problemsSeen = problems.length;
    for (const view of this.#views) {
      const { element, kind } = view.card;
      if (element && kind !== 'variable') view.blame(messages.get(element));
    }
  }

  #read(): void {
    this.#stale = false;
    const model = readModel(this.subject, this.#backend, this.editor !== null);
    if (this.#model && sameModel(this.#model, model)) return;
    this.#model = model;
    this.#subgraphs = this.#layout = null;
    this.#note.textContent = model.note;
    this.#sheet.replaceChildren();
    const list = addChild(this.#sheet, 'ol', '');
    this.#views = model.cards.map((card) => new CardView(list, card, this.#backend));
    this.#arrange();
  }

  #arrange(): void {
    const { size } = this.#panZoom;
    const model = this.#model;
    if (!model?.cards.length || !size.width || !size.height) return;
    if (!this.#subgraphs) {
      const boxes = new Map(this.#views.map(({ card, box }) => [card, box]));
      const sizeOf = (card: Card): Size => {
        const { offsetWidth = 0, offsetHeight = 0 } = boxes.get(card) ?? {};
        return { width: offsetWidth, height: offsetHeight };
      };
      this.#subgraphs = [layOutSubgraphs(model, sizeOf, false), layOutSubgraphs(model, sizeOf, true)];
    }
    const layout = (this.#layout = this.#panZoom.content = pack(...this.#subgraphs, size, AUTO_ZOOM.max));
    for (const view of this.#views) view.place(layout);
    this.#sheet.querySelector('svg')?.remove();
    this.#sheet.prepend(drawWires(model.wires, layout));
    const running = this.#views.find(({ box }) => box.ariaCurrent)?.card;
    const first =
      this.editor?.interest ?? running ?? model.cards.find(({ kind }) => kind === 'entry') ?? model.cards[0];
    this.#panZoom.follow(layout.boxes.get(first));
  }
}
