import { html, LitElement, nothing, type TemplateResult } from 'lit';
import { guard } from 'lit/directives/guard.js';
import { createRef, ref } from 'lit/directives/ref.js';
import { repeat } from 'lit/directives/repeat.js';
import type { GraphBackend } from '../backend/graph-backend.js';
import { isUnresolved } from '../editing/unresolved.js';
import { defineElement } from '../ui/define.js';
import { cardId, isLit, readCardState, renderCard, sameCardState, type CardState, type EditorMarks } from './card.js';
import { kindColors } from './kind-colors.js';
import { layOutSubgraphs, type Layout, type Size } from './layout.js';
import { sameModel, type Card, type Model } from './model.js';
import { pack } from './packing.js';
import { AUTO_ZOOM, PanZoomController } from './pan-zoom.js';
import { readModel } from './reader.js';
import { cardStyles, editingStyles, viewStyles } from './styles.js';
import { renderWires } from './wires.js';

const LABELS = {
  viewing: 'Flow graph. Arrows pan, + and - zoom, 0 fits.',
  editing: 'Nodes. Arrows select, Alt and arrows move, Enter edits, Shift and arrows pan.',
};

/** What the view needs from an editor. With an editor, every node has a card and the cards form a list box. */
export interface GraphEditor {
  readonly marks: EditorMarks;
  afterRefresh(): void;
}

/** Draws the scripts in `subject` as cards and wires. Set `subject` and `backend` before it is connected. */
export class FlowView extends LitElement {
  static override styles = [viewStyles, kindColors, cardStyles, editingStyles];
  static override properties = {
    editor: { attribute: false },
    model: { state: true },
    states: { state: true },
    layout: { state: true },
  };

  declare subject: Element;
  declare backend: GraphBackend;
  declare editor: GraphEditor | undefined;
  declare private model: Model;
  /** One for each of the model's cards. */
  declare private states: readonly CardState[];
  declare private layout: Layout | undefined;

  readonly #frame = createRef<HTMLElement>();
  readonly #sheet = createRef<HTMLElement>();
  readonly #panZoom = new PanZoomController(this, this.#frame, this.#sheet);
  readonly #resizes = new ResizeObserver(() => this.#arrange());
  readonly #visibility = new IntersectionObserver((entries) => {
    this.#visible = entries[entries.length - 1].isIntersecting;
    this.refresh(false);
  });
  readonly #attributeChanges = new MutationObserver((records) => {
    if (records.some(({ target }) => this.cards.some(({ element }) => element === target))) this.refresh(true);
  });
  /** The vertical and the horizontal layout of each subgraph. Cards can only be measured while they are displayed. */
  #subgraphs: readonly [Layout[], Layout[]] | undefined;
  #problems: ReadonlyMap<Element, string> = new Map();
  #problemCount = 0;
  #modelStale = true;
  #visible = true;

  constructor() {
    super();
    this.model = { cards: [], wires: [], note: '' };
    this.states = [];
  }

  get cards(): readonly Card[] {
    return this.model.cards;
  }

  /** Whether flows run from left to right, rather than downward. */
  get horizontal(): boolean {
    return this.layout?.horizontal ?? false;
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.#resizes.observe(this);
    this.#visibility.observe(this);
    this.#attributeChanges.observe(this.subject, { subtree: true, attributes: true });
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    for (const observer of [this.#resizes, this.#visibility, this.#attributeChanges]) observer.disconnect();
  }

  override focus(): void {
    this.#frame.value?.focus({ preventScroll: true });
  }

  /**
   * Reads the game's state and renders any change at once, so that the graph matches the frame just drawn.
   * @param structureChanged - Whether the script's markup may have changed too.
   */
  refresh(structureChanged: boolean): void {
    this.#modelStale ||= structureChanged;
    if (!this.#visible) return;
    if (this.#modelStale || this.#problemCount < this.backend.problems.length) this.#readProblems();
    const isNewModel = this.#modelStale && this.#readModel();
    const newlyLit = this.#readStates();
    this.performUpdate();
    if (isNewModel) this.#arrange();
    else if (newlyLit && !this.editor) this.#panZoom.follow(this.layout?.boxes.get(newlyLit), true);
    this.editor?.afterRefresh();
  }

  /** Clears the glow of nodes that ran before a restart or a restore. */
  rewind(): void {
    for (const { element } of this.cards) if (element) this.backend.clearRanAt(element);
  }

  fit(): void {
    this.#panZoom.fit();
  }

  /** Pans as little as possible to bring a card into view. */
  reveal(card: Card | undefined): void {
    const box = card && this.layout?.boxes.get(card);
    if (box) this.#panZoom.reveal(box);
  }

  /** Each card's rectangle in the viewport. */
  cardRects(): Map<Card, DOMRect> {
    return new Map(this.#cardElements.map((element, i) => [this.cards[i], element.getBoundingClientRect()]));
  }

  /** Whether an event happened on the graph itself, rather than on its buttons or its note. */
  isGraphEvent(event: Event): boolean {
    return event.composedPath().includes(this.#frame.value as EventTarget);
  }

  /** The card on which an event happened. */
  cardOf(event: Event): Card | undefined {
    const path = event.composedPath();
    return this.cards[this.#cardElements.findIndex((element) => path.includes(element))];
  }

  protected override render(): TemplateResult {
    const { model, states, layout } = this;
    const editing = this.editor !== undefined;
    const selected = states.findIndex((state) => state.selected);
    const card = (each: Card, i: number): unknown =>
      guard([states[i], layout, editing], () => renderCard(each, i, states[i], layout?.boxes.get(each), editing));
    return html`
      <div
        ${ref(this.#frame)}
        class="frame ${this.horizontal ? 'horizontal' : ''}"
        tabindex="0"
        role=${editing ? 'listbox' : 'group'}
        aria-label=${editing ? LABELS.editing : LABELS.viewing}
        aria-activedescendant=${selected < 0 ? nothing : cardId(selected)}
      >
        <div ${ref(this.#sheet)} class="sheet">
          ${guard([layout], () => (layout ? renderWires(model.wires, layout) : nothing))}
          <ol role=${editing ? 'none' : nothing}>
            ${repeat(model.cards, (each) => each, card)}
          </ol>
        </div>
      </div>
      <p class="note">${model.note}</p>
      <div class="controls" part="controls">
        <button aria-label="Zoom out" @click=${() => this.#panZoom.zoomBy(-1)}>−</button>
        <button aria-label="Zoom in" @click=${() => this.#panZoom.zoomBy(1)}>+</button>
        <button aria-label="Fit the whole graph" @click=${() => this.fit()}>Fit</button>
      </div>
    `;
  }

  get #cardElements(): HTMLElement[] {
    return [...this.renderRoot.querySelectorAll('li')];
  }

  #readProblems(): void {
    const { problems } = this.backend;
    this.#problems = new Map(problems.filter(isUnresolved).map(({ element, message }) => [element, message]));
    this.#problemCount = problems.length;
  }

  /** Returns whether the model has changed. */
  #readModel(): boolean {
    this.#modelStale = false;
    const model = readModel(this.subject, this.backend, this.editor !== undefined);
    if (sameModel(this.model, model)) return false;
    this.model = model;
    this.states = [];
    this.layout = this.#subgraphs = undefined;
    return true;
  }

  /** Returns the last card that has lit up since the previous call. Unchanged states keep their identity, for `guard`. */
  #readStates(): Card | undefined {
    const marks = this.editor?.marks;
    let newlyLit: Card | undefined;
    const states = this.cards.map((card, i) => {
      const [before, state] = [this.states.at(i), readCardState(this.backend, card, this.#problems, marks)];
      if (before && !isLit(before) && isLit(state)) newlyLit = card;
      return before && sameCardState(before, state) ? before : state;
    });
    if (states.some((state, i) => state !== this.states[i])) this.states = states;
    return newlyLit;
  }

  /** Measures the rendered cards, lays them out for the frame's size, and renders them in place. */
  #arrange(): void {
    const { model, cards, states } = this;
    const { size } = this.#panZoom;
    if (!cards.length || !size.width || !size.height) return;
    if (!this.#subgraphs) {
      const elements = new Map(this.#cardElements.map((element, i) => [cards[i], element]));
      const sizeOf = (card: Card): Size => {
        const { offsetWidth = 0, offsetHeight = 0 } = elements.get(card) ?? {};
        return { width: offsetWidth, height: offsetHeight };
      };
      this.#subgraphs = [layOutSubgraphs(model, sizeOf, false), layOutSubgraphs(model, sizeOf, true)];
    }
    this.layout = this.#panZoom.content = pack(...this.#subgraphs, size, AUTO_ZOOM.max);
    this.performUpdate();
    const focus =
      cards.find((_, i) => states[i].selected) ??
      cards.find((_, i) => states[i].activity === 'running') ??
      cards.find(({ kind }) => kind === 'entry') ??
      cards[0];
    this.#panZoom.follow(this.layout.boxes.get(focus));
  }
}

defineElement('hybrid-flow-view', FlowView);
