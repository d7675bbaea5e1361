// The entry of the part that `inspect` loads on first need.
import { make } from '../editing/make.js';
import { markupOf, templatesBeside } from '../editing/markup.js';
import { toolStyles } from '../ui/styles.js';
import { runShortcut, ToolStore, type Shortcuts } from '../editing/tool-store.js';
import type { SceneBackend } from '../backend/scene-backend.js';
import { Details } from './details.js';
import { LiveEdits } from './live-edits.js';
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
import { Viewport } from './viewport/viewport.js';

/** Milliseconds for which the panel may lag behind the game. It follows the designer's own acts at once. */
const LAG = 100;

/** Puts the inspector's parts together, in the stage's shadow root, until `signal` is aborted. */
export class Inspector {
  readonly #store: ToolStore<SceneBackend>;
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

  constructor(backend: SceneBackend, signal: AbortSignal) {
    const { stage } = backend;
    const store = (this.#store = new ToolStore(backend));
    const refresh = (): void => this.#refresh();
    const frame = (): void => this.#viewport.frameSelection();
    const templates = (this.#templates = new Templates(backend));
    const edits = new LiveEdits(backend, templates);
    this.#signal = signal;
    this.#timeline = new Timeline(backend, edits);
    this.#viewport = new Viewport(store, signal);
    this.#toolbar = new Toolbar(store, this.#viewport);
    this.#details = new Details(store, templates, frame);
    this.#problems = new ProblemList(backend, (element) => this.#goTo(element));
    this.#times = new FrameTimes(backend);
    this.#transport = new Transport(backend, this.#timeline, refresh);
    const { search, list, note } = (this.#tree = new Tree(store, templates, frame));
    const scene = make('div', 'scene', {}, search, list, note, this.#details.box);
    const tabs = (this.#tabs = new Tabs(
      { Scene: scene, Problems: this.#problems.box, Frames: this.#times.box },
      refresh,
    ));

    const copy = store.copyButton('Copy the stage as it starts, with its templates', () =>
      [...templatesBeside(backend), stage].map((element) => markupOf(backend, element)).join('\n\n'),
    );
    const body = [this.#toolbar.box, tabs.bar, tabs.page, this.#transport.box, store.status];
    this.#panel = new Panel([store.undoButton, store.redoButton, copy], body, () => this.#close(), signal);
    store.onChange = (changes) => {
      if (signal.aborted) return;
      if (changes.length) edits.record(changes);
      else if (store.selection) tabs.open('Scene');
      refresh();
      this.#viewport.paint();
    };
    this.#mount({
      ...store.shortcuts,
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
    this.#timeline.record();
    this.#times.note(this.#tabs.current === 'Frames');
    this.#refreshSoon();
  }

  afterRestore(restarting: boolean): void {
    this.#timeline.afterRestore(restarting);
    this.#refreshSoon();
  }

  #mount(shortcuts: Shortcuts): void {
    const { stage, view } = this.#store.backend;
    const signal = this.#signal;
    const host = make('div', 'inspector');
    const root = host.attachShadow({ mode: 'open' });
    const all = make('div', '', {}, this.#viewport.box, this.#panel.box);
    root.adoptedStyleSheets = [toolStyles, inspectorStyles];
    root.append(all);
    all.onkeydown = (event) => void runShortcut(event, shortcuts);
    this.#store.enclose(all);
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
    this.#timeline.record();
    this.#refresh();
    this.#viewport.paint();
  }

  #close(): void {
    const { stage, view } = this.#store.backend;
    stage.removeAttribute('inspect');
    stage.inspect = false;
    view.holder?.focus({ preventScroll: true });
  }

  #goTo(element: Element): void {
    const store = this.#store;
    if (!store.backend.stage.contains(element)) return store.setStatus('That element is not in the stage.');
    store.select(element);
    this.#tree.list.focus();
  }

  #refreshSoon(): void {
    this.#timer ??= window.setTimeout(() => {
      this.#timer = undefined;
      this.#refresh();
    }, LAG);
  }

  #refresh(): void {
    const store = this.#store;
    const { current } = this.#tabs;
    if (store.selection && !this.#templates.has(store.selection)) return store.select(null);
    this.#panel.show();
    for (const part of [store, this.#toolbar, this.#transport]) part.refresh();
    this.#tabs.count('Problems', this.#problems.refresh());
    if (current === 'Frames') this.#times.refresh();
    // The fields come first, since they decide how much room the list has to show the selection in.
    if (current === 'Scene') for (const part of [this.#details, this.#tree]) part.refresh();
  }
}
