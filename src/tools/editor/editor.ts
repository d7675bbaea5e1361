// The entry of the part that <flow-graph editable> loads on first need.
import { make, nameOf } from '../editing/make.js';
import { markupOf } from '../editing/markup.js';
import { toolStyles } from '../editing/styles.js';
import { runShortcut, Workbench } from '../editing/workbench.js';
import type { GraphEditor, GraphView } from '../graph/graph-view.js';
import type { Card } from '../graph/model.js';
import type { ScriptProbe } from '../script-probe.js';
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
  readonly #bench: Workbench<ScriptProbe>;
  readonly #cards: Cards;
  readonly #pane: NodePane;
  readonly #runBar: RunBar;
  /** The node before which a breakpoint was last seen to hold a flow. */
  #held: Element | null = null;

  constructor(view: GraphView, probe: ScriptProbe, signal: AbortSignal) {
    const { root, subject, frame } = (this.#view = view);
    const bench = (this.#bench = new Workbench(probe));
    const cards = (this.#cards = new Cards(view));
    const edits = new ScriptEdits(bench, subject);
    const dragging = new Dragging(bench, view, cards, edits, signal);
    const pane = (this.#pane = new NodePane(bench, edits));
    const runBar = (this.#runBar = new RunBar(probe, () => view.refresh(false)));
    // The graph also shows the activators elsewhere that its script is wired to.
    const outside = new Set<Element>();
    const copy = bench.copyButton(`Copy ${nameOf(subject)}`, () => {
      const others = [...outside].filter((element) => element.isConnected && !subject.contains(element));
      const outermost = others.filter(
        (element) => !others.some((other) => other !== element && other.contains(element)),
      );
      const apart = outermost.map(
        (element) => `\n\n<!-- Edited elsewhere on the page: -->\n${markupOf(probe, element)}`,
      );
      return markupOf(probe, subject) + apart.join('');
    });
    const bar = make(
      'div',
      'bar',
      {},
      ...runBar.buttons,
      make('span', 'gap'),
      bench.undoButton,
      bench.redoButton,
      copy,
    );
    const drawing = make('div', 'drawing', {}, ...root.children);
    const parts = [bar, paletteOf(probe, edits, dragging), drawing, pane.box, bench.status, dragging.layer];
    const box = make('div', 'tool editor', { tabIndex: -1 }, ...parts);
    const sheets = [toolStyles, editorStyles];
    root.adoptedStyleSheets.push(...sheets);
    root.append(make('div', 'room', {}, box));
    signal.addEventListener('abort', () => {
      root.adoptedStyleSheets = root.adoptedStyleSheets.filter((sheet) => !sheets.includes(sheet));
    });

    const shortcuts = { ...bench.shortcuts, ...pane.shortcuts, ...runBar.shortcuts };
    box.onkeydown = (event) => void runShortcut(event, shortcuts);
    frame.addEventListener('keydown', (event) => this.#key(event), { capture: true });
    frame.addEventListener('dblclick', (event) => cards.hitBy(event) && event.stopPropagation(), { capture: true });
    bench.enclose(box);
    bench.onChange = (changes) => {
      if (changes.some(({ name }) => name === undefined)) probe.reroute();
      if (changes.length) probe.redraw();
      for (const { element } of changes) if (element.isConnected && !subject.contains(element)) outside.add(element);
      view.refresh(changes.length > 0);
      if (this.interest) view.reveal(this.interest);
      // The button that had the focus may have gone with the selection.
      if (!bench.selection && pane.box.contains(root.activeElement)) frame.focus({ preventScroll: true });
    };
    view.editor = this;
    view.refresh(true);
  }

  get interest(): Card | undefined {
    return this.#cards.of(this.#bench.selection)?.card;
  }

  afterRefresh(): void {
    const bench = this.#bench;
    const { breakpoints, marks } = bench.probe;
    if (bench.selection?.isConnected === false) bench.selection = null;
    const held = breakpoints.at;
    if (held !== this.#held) {
      const card = this.#cards.of((this.#held = held))?.card;
      if (card) this.#view.reveal(card);
      bench.say(held ? `Paused before ${card ? `${card.title} ${card.detail}`.trim() : nameOf(held)}.` : '');
    }
    this.#cards.mark(bench.selection, marks, held);
    for (const part of [bench, this.#pane, this.#runBar]) part.refresh();
  }

  /** The arrows select, and leave panning to Shift. */
  #key(event: KeyboardEvent): void {
    const bench = this.#bench;
    const { nodes } = this.#cards;
    const index = nodes.indexOf(bench.selection as Element);
    const go = (by: number) => (): void => bench.select(nodes[Math.max(0, index + by)] ?? bench.selection);
    const keys = { ArrowUp: go(-1), ArrowLeft: go(-1), ArrowDown: go(1), ArrowRight: go(1) };
    if (runShortcut(event, { ...keys, Escape: () => bench.select(null) })) event.stopPropagation();
  }
}
