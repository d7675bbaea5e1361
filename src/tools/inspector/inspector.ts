// The entry of the part that `inspect` loads on first need.
import { make } from '../editing/make.js';
import { markupOf, templatesBeside } from '../editing/markup.js';
import { toolStyles } from '../editing/styles.js';
import { runShortcut, Workbench, type Shortcuts } from '../editing/workbench.js';
import type { SceneProbe } from '../scene-probe.js';
import { Details } from './details.js';
import { Edits } from './edits.js';
import { FrameTimes } from './frame-times.js';
import { Panel } from './panel.js';
import { ProblemList } from './problem-list.js';
import { inspectorStyles } from './styles.js';
import { Tabs } from './tabs.js';
import { Templates } from './templates.js';
import { Timeline } from './timeline.js';
import { Toolbar } from './toolbar.js';
import { Transport } from './transport.js';
import { Tree } from './tree.js';
import { Viewport } from './viewport.js';

/** Milliseconds for which the panel may lag behind the game. It follows the designer's own acts at once. */
const LAG = 100;

/** Puts the inspector's parts together, in the stage's shadow root, until `signal` is aborted. */
export class Inspector {
  readonly #bench: Workbench<SceneProbe>;
  readonly #signal: AbortSignal;
  readonly #templates: Templates;
  readonly #timeline: Timeline;
  readonly #viewport: Viewport;
  readonly #toolbar: Toolbar;
  readonly #tree: Tree;
  readonly #details: Details;
  readonly #problems: ProblemList;
  readonly #times: FrameTimes;
  readonly #transport: Transport;
  readonly #tabs: Tabs<'Scene' | 'Problems' | 'Frames'>;
  readonly #panel: Panel;
  #timer: number | undefined;

  constructor(probe: SceneProbe, signal: AbortSignal) {
    const { stage } = probe;
    const bench = (this.#bench = new Workbench(probe));
    const refresh = (): void => this.#refresh();
    const frame = (): void => this.#viewport.frameSelection();
    const templates = (this.#templates = new Templates(probe));
    const edits = new Edits(probe, templates);
    this.#signal = signal;
    this.#timeline = new Timeline(probe, edits);
    this.#viewport = new Viewport(bench, signal);
    this.#toolbar = new Toolbar(bench, this.#viewport);
    this.#details = new Details(bench, templates, frame);
    this.#problems = new ProblemList(probe, (element) => this.#goTo(element));
    this.#times = new FrameTimes(probe);
    this.#transport = new Transport(probe, this.#timeline, refresh);
    const { search, list, note } = (this.#tree = new Tree(bench, templates, frame));
    const scene = make('div', 'scene', {}, search, list, note, this.#details.box);
    const tabs = (this.#tabs = new Tabs(
      { Scene: scene, Problems: this.#problems.box, Frames: this.#times.box },
      refresh,
    ));

    const copy = bench.copyButton('Copy the stage as it starts, with its templates', () =>
      [...templatesBeside(probe), stage].map((element) => markupOf(probe, element)).join('\n\n'),
    );
    const body = [this.#toolbar.box, tabs.bar, tabs.page, this.#transport.box, bench.status];
    this.#panel = new Panel([bench.undoButton, bench.redoButton, copy], body, () => this.#close(), signal);
    bench.onChange = (changes) => {
      if (signal.aborted) return;
      if (changes.length) edits.note(changes);
      else if (bench.selection) tabs.open('Scene');
      refresh();
      this.#viewport.paint();
    };
    this.#mount({
      ...bench.shortcuts,
      ...this.#toolbar.shortcuts,
      ...this.#transport.shortcuts,
      f: frame,
      Enter: () => this.#details.fields.focus(),
      Delete: () => this.#details.remove(),
      Backspace: () => this.#details.remove(),
      'Ctrl+d': () => this.#details.duplicate(),
    });
  }

  afterFrame(): void {
    this.#timeline.keep();
    this.#times.note(this.#tabs.current === 'Frames');
    this.#refreshSoon();
  }

  afterJump(restarting: boolean): void {
    this.#timeline.afterJump(restarting);
    this.#refreshSoon();
  }

  #mount(shortcuts: Shortcuts): void {
    const { stage, view } = this.#bench.probe;
    const signal = this.#signal;
    const host = make('div', 'inspector');
    const root = host.attachShadow({ mode: 'open' });
    const all = make('div', '', {}, this.#viewport.box, this.#panel.box);
    root.adoptedStyleSheets = [toolStyles, inspectorStyles];
    root.append(all);
    all.onkeydown = (event) => void runShortcut(event, shortcuts);
    this.#bench.enclose(all);
    stage.shadowRoot?.append(host);

    const changes = new MutationObserver(() => this.#refreshSoon());
    const layer = { canvas: null, paint: () => this.#refreshSoon() };
    changes.observe(stage, { subtree: true, childList: true, attributes: true });
    view.layers.add(layer);
    stage.addEventListener('stage-problem', () => this.#refreshSoon(), { signal });
    signal.addEventListener('abort', () => {
      clearTimeout(this.#timer);
      changes.disconnect();
      view.layers.delete(layer);
      host.remove();
    });
    this.#timeline.keep();
    this.#refresh();
    this.#viewport.paint();
  }

  #close(): void {
    const { stage, view } = this.#bench.probe;
    stage.removeAttribute('inspect');
    stage.inspect = false;
    view.holder?.focus({ preventScroll: true });
  }

  #goTo(element: Element): void {
    const bench = this.#bench;
    if (!bench.probe.stage.contains(element)) return bench.say('That element is not in the stage.');
    bench.select(element);
    this.#tree.list.focus();
  }

  #refreshSoon(): void {
    this.#timer ??= window.setTimeout(() => {
      this.#timer = undefined;
      this.#refresh();
    }, LAG);
  }

  #refresh(): void {
    const bench = this.#bench;
    const { current } = this.#tabs;
    if (bench.selection && !this.#templates.has(bench.selection)) return bench.select(null);
    this.#panel.show();
    for (const part of [bench, this.#toolbar, this.#transport]) part.refresh();
    this.#tabs.count('Problems', this.#problems.refresh());
    if (current === 'Frames') this.#times.refresh();
    // The fields come first, since they decide how much room the list has to show the selection in.
    if (current === 'Scene') for (const part of [this.#details, this.#tree]) part.refresh();
  }
}
