// The entry of the part that <flow-graph editable> loads on first need.
import { make, nameOf } from '../editing/make.js';
import { markupOf } from '../editing/markup.js';
import { toolStyles } from '../ui/styles.js';
import { runShortcut, ToolStore } from '../editing/tool-store.js';
import type { GraphEditor, GraphView } from '../graph/graph-view.js';
import type { Card } from '../graph/model.js';
import type { ScriptBackend } from '../backend/script-backend.js';
import { Cards } from './cards.js';
import { Dragging } from './dragging.js';
import { NodePane } from './node-pane.js';
import { paletteOf } from './palette.js';
import { RunBar } from './run-bar.js';
import { ScriptEdits } from './script-edits.js';
import { editorStyles } from './styles.js';

/** Puts a palette, fields and buttons around a drawing, until `signal` is aborted. */
export class Editor implements GraphEditor {
  readonly #view: GraphView;
  readonly #store: ToolStore<ScriptBackend>;
  readonly #cards: Cards;
  readonly #pane: NodePane;
  readonly #runBar: RunBar;
  /** The node before which a breakpoint was last seen to hold a flow. */
  #held: Element | null = null;

  constructor(view: GraphView, backend: ScriptBackend, signal: AbortSignal) {
    const { root, subject, frame } = (this.#view = view);
    const store = (this.#store = new ToolStore(backend));
    const cards = (this.#cards = new Cards(view));
    const edits = new ScriptEdits(store, subject);
    const dragging = new Dragging(store, view, cards, edits, signal);
    const pane = (this.#pane = new NodePane(store, edits));
    const runBar = (this.#runBar = new RunBar(backend, () => view.refresh(false)));
    // The graph also shows the activators elsewhere that its script is wired to.
    const outside = new Set<Element>();
    const copy = store.copyButton(`Copy ${nameOf(subject)}`, () => {
      const others = [...outside].filter((element) => element.isConnected && !subject.contains(element));
      const outermost = others.filter(
        (element) => !others.some((other) => other !== element && other.contains(element)),
      );
      const apart = outermost.map(
        (element) => `\n\n<!-- Edited elsewhere on the page: -->\n${markupOf(backend, element)}`,
      );
      return markupOf(backend, subject) + apart.join('');
    });
    const bar = make(
      'div',
      'bar',
      {},
      ...runBar.buttons,
      make('span', 'gap'),
      store.undoButton,
      store.redoButton,
      copy,
    );
    const drawing = make('div', 'drawing', {}, ...root.children);
    const parts = [bar, paletteOf(backend, edits, dragging), drawing, pane.box, store.status, dragging.layer];
    const box = make('div', 'tool editor', { tabIndex: -1 }, ...parts);
    const sheets = [toolStyles, editorStyles];
    root.adoptedStyleSheets.push(...sheets);
    root.append(make('div', 'room', {}, box));
    signal.addEventListener('abort', () => {
      root.adoptedStyleSheets = root.adoptedStyleSheets.filter((sheet) => !sheets.includes(sheet));
    });

    const shortcuts = { ...store.shortcuts, ...pane.shortcuts, ...runBar.shortcuts };
    box.onkeydown = (event) => void runShortcut(event, shortcuts);
    frame.addEventListener('keydown', (event) => this.#key(event), { capture: true });
    frame.addEventListener('dblclick', (event) => cards.hitBy(event) && event.stopPropagation(), { capture: true });
    store.enclose(box);
    store.onChange = (changes) => {
      if (changes.some(({ name }) => name === undefined)) backend.requeueFlows();
      if (changes.length) backend.redraw();
      for (const { element } of changes) if (element.isConnected && !subject.contains(element)) outside.add(element);
      view.refresh(changes.length > 0);
      if (this.interest) view.reveal(this.interest);
      // The button that had the focus may have gone with the selection.
      if (!store.selection && pane.box.contains(root.activeElement)) frame.focus({ preventScroll: true });
    };
    view.editor = this;
    view.refresh(true);
  }

  get interest(): Card | undefined {
    return this.#cards.of(this.#store.selection)?.card;
  }

  afterRefresh(): void {
    const store = this.#store;
    const { breakpoints, breakpointNodes } = store.backend;
    if (store.selection?.isConnected === false) store.selection = null;
    const held = breakpoints.at;
    if (held !== this.#held) {
      const card = this.#cards.of((this.#held = held))?.card;
      if (card) this.#view.reveal(card);
      store.setStatus(held ? `Paused before ${card ? `${card.title} ${card.detail}`.trim() : nameOf(held)}.` : '');
    }
    this.#cards.mark(store.selection, breakpointNodes, held);
    for (const part of [store, this.#pane, this.#runBar]) part.refresh();
  }

  /** The arrows select, and leave panning to Shift. */
  #key(event: KeyboardEvent): void {
    const store = this.#store;
    const { nodes } = this.#cards;
    const index = nodes.indexOf(store.selection as Element);
    const go = (by: number) => (): void => store.select(nodes[Math.max(0, index + by)] ?? store.selection);
    const keys = { ArrowUp: go(-1), ArrowLeft: go(-1), ArrowDown: go(1), ArrowRight: go(1) };
    if (runShortcut(event, { ...keys, Escape: () => store.select(null) })) event.stopPropagation();
  }
}
