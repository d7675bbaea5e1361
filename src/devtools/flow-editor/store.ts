import type { ScriptBackend } from '../backend/script-backend.js';
import { nameOf } from '../editing/format.js';
import { markupOf } from '../editing/markup.js';
import type { Change } from '../editing/saver.js';
import { ToolStore } from '../editing/tool-store.js';
import type { EditorMarks } from '../flow-graph/card.js';
import type { FlowView, GraphEditor } from '../flow-graph/flow-view.js';
import type { Card } from '../flow-graph/model.js';
import type { Direction } from './placement.js';
import { ScriptEdits } from './script-edits.js';

const VARIABLE_SCOPE = 'flow-script, prefab-copy, hybrid-stage';

/** The element that a card edits. A variable has one only if a `<flow-var>` declares it. */
function nodeOf({ kind, element, title }: Card): Element | undefined {
  if (kind !== 'variable' || !element) return element ?? undefined;
  const declares = (other: Element): boolean =>
    other.getAttribute('name') === title && other.closest(VARIABLE_SCOPE) === element;
  return [...element.querySelectorAll('flow-var')].find(declares);
}

/** The flow editor's state and commands. */
export class FlowEditorStore extends ToolStore<ScriptBackend> implements GraphEditor {
  readonly view: FlowView;
  readonly edits: ScriptEdits;
  #drop: EditorMarks['drop'] = null;
  /** The node at which a breakpoint was last reported in the status line. */
  #reportedPause: Element | null = null;
  #indexedCards: readonly Card[] = [];
  #nodes = new Map<Card, Element>();

  constructor(backend: ScriptBackend, signal: AbortSignal, view: FlowView) {
    super(backend, signal);
    this.view = view;
    this.edits = new ScriptEdits(this, view.subject);
  }

  /** The element of each selectable card, in flow order. */
  get nodes(): ReadonlyMap<Card, Element> {
    const { cards } = this.view;
    if (cards === this.#indexedCards) return this.#nodes;
    this.#indexedCards = cards;
    this.#nodes = new Map();
    for (const card of cards) {
      const node = nodeOf(card);
      if (node) this.#nodes.set(card, node);
    }
    return this.#nodes;
  }

  get marks(): EditorMarks {
    const { nodes, selection, backend } = this;
    return {
      nodes,
      selection,
      breakpoints: backend.breakpointNodes,
      pausedAt: backend.breakpoints.pausedAt,
      drop: this.#drop,
    };
  }

  /** Marks the card that a drag is over. */
  markDrop(drop: EditorMarks['drop']): void {
    this.#drop = drop;
    this.view.refresh(false);
  }

  /** Selects the node `offset` places from the selection, in flow order. */
  selectNeighbour(offset: number): void {
    const nodes = [...this.nodes.values()];
    this.select(nodes[Math.max(0, nodes.indexOf(this.selection as Element) + offset)] ?? this.selection);
  }

  moveSelection(direction: Direction): void {
    const { selection, edits } = this;
    if (selection) edits.move(selection, edits.placement.positionToward(selection, direction));
  }

  canBreakAt(node: Element): boolean {
    return this.backend.isStep(node) || this.edits.placement.acceptsSteps(node);
  }

  toggleBreakpoint(): void {
    const { selection: node } = this;
    const { breakpointNodes } = this.backend;
    if (!node || !this.canBreakAt(node)) return;
    const removed = breakpointNodes.delete(node);
    if (!removed) breakpointNodes.add(node);
    this.select(node);
    this.setStatus(removed ? 'The breakpoint is gone.' : `The game will pause before ${nameOf(node)}.`);
  }

  restart(): void {
    this.#controlClock(() => this.backend.stage.restart());
  }

  togglePause(): void {
    const { stage, breakpoints } = this.backend;
    if (this.level.editing) return this.level.play();
    this.#controlClock(() => (breakpoints.pausedAt ? breakpoints.resume(false) : (stage.paused = !stage.paused)));
  }

  runOneNode(): void {
    this.#controlClock(() => this.backend.breakpoints.resume(true));
  }

  /** The graph's subject or, once anything outside it has been edited, the whole stage. */
  markup(): string {
    const { level, backend, view } = this;
    const isOutside = (node: Node): boolean => !view.subject.contains(node) && level.isInMarkup(node);
    return [...level.touched].some(isOutside) ? level.markup() : markupOf(backend, view.subject);
  }

  afterRefresh(): void {
    if (this.selection?.isConnected === false) this.selected = [];
    const node = this.backend.breakpoints.pausedAt;
    if (node !== this.#reportedPause) {
      const card = this.#cardOf(node);
      this.#reportedPause = node;
      this.view.reveal(card);
      this.status = node ? `Paused before ${card ? `${card.title} ${card.detail}`.trim() : nameOf(node)}.` : '';
    }
    this.notify();
  }

  afterEdit(changes: readonly Change[]): void {
    const { view } = this;
    view.refresh(changes.length > 0);
    view.reveal(this.#cardOf(this.selection));
    this.notify();
  }

  #cardOf(node: Element | null): Card | undefined {
    return [...this.nodes].find(([, each]) => each === node)?.[0];
  }

  /** Does nothing in a network session, which owns the clock. */
  #controlClock(action: () => unknown): void {
    if (this.backend.networked) return;
    action();
    this.backend.redraw();
    this.view.refresh(false);
    this.notify();
  }
}
