import type { Runtime } from '../../core/runtime/runtime.js';
import type { System } from '../../core/runtime/system.js';
import { MarkupBackend } from '../backend/markup-backend.js';
import { createSaver } from '../saving/index.js';
import { childContainerOf, cloneAuthored } from './authored.js';
import { Files, relativeUrl, relocate } from './files.js';
import { History } from './history.js';
import { makeIdsUnique } from './ids.js';
import { Instances } from './instances.js';
import { LiveEdits } from './live-edits.js';
import { markupOf, templatesBeside } from './markup.js';
import type { Change, DomPosition, Saver } from './saver.js';
import { ProblemChecks } from './unresolved.js';
import { fitFlows } from './waiting-flows.js';

/** An open editor. */
export interface LevelListener {
  /** Called after each edit, undo and redo, from either editor. */
  afterEdit(changes: readonly Change[]): void;
  setStatus(text: string): void;
  notify(): void;
}

/**
 * A stage's authored markup, which the inspector and the flow editor share: one undo history, one mode and one saver.
 * Its edits take the nodes that the editors show, and change those that the files hold.
 */
export class Level implements System {
  static readonly id = 'level';
  readonly backend: MarkupBackend;
  readonly files = new Files();
  readonly instances: Instances;
  readonly live: LiveEdits;
  readonly history = new History(
    (change) => this.#apply(change),
    (changes) => this.#afterEdit(changes),
  );
  readonly saver: Saver;
  readonly listeners = new Set<LevelListener>();
  /** The nodes that edits have changed, and the parents of those that they placed. */
  readonly touched = new Set<Node>();
  /** The files in the page's folder, as absolute URLs. */
  folder: readonly string[] = [];
  /** The saver's last sentence, for an editor that opens later. */
  announcement = '';
  /** Incremented whenever the ids, elements or files that fields offer may have changed. */
  listVersion = 0;
  readonly #runtime: Runtime;
  readonly #problems: ProblemChecks;
  readonly #editedFiles = new Set<string>();
  /** The current edit's changes, with their repetitions in instances. */
  #applied: Change[] = [];
  #editing = false;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    this.backend = new MarkupBackend(runtime);
    this.instances = new Instances(runtime, this.files);
    this.live = new LiveEdits(runtime);
    this.#problems = new ProblemChecks(runtime);
    this.saver = createSaver({
      runtime,
      fileOf: (node) => this.files.urlOf(node),
      openFile: async (url) => {
        const file = this.files.open(url);
        await file.done;
        return file.value;
      },
      edit: (label, perform) => this.edit(label, () => perform(this.history)),
      markupOf: (element) => markupOf(this.backend, element),
      announce: (text) => this.#announce((this.announcement = text)),
      notify: () => this.#notify(),
    });
    void this.readFolder();
  }

  /** True in Edit mode, in which the stage stays at its start. */
  get editing(): boolean {
    return this.#editing;
  }

  /** Goes back to the start, and stays there. It does nothing in a network session. */
  stop(): void {
    if (this.#editing || this.backend.networked) return;
    this.#editing = true;
    this.#restart();
  }

  /** Leaves Edit mode, and runs the game from its start. */
  play(): void {
    if (!this.#editing) return;
    this.#editing = this.#runtime.stage.paused = false;
    this.#restart();
  }

  async readFolder(): Promise<void> {
    this.folder = await this.saver.files();
    this.listVersion++;
    this.#notify();
  }

  /** The node in the page's or a file's markup that a node stands for. */
  sourceOf<T extends Node>(node: T): T {
    const original = this.instances.originalOf(node);
    return original ? this.sourceOf(original) : node;
  }

  /** The outermost element at or above `element` that the game made, other than from a level's file. It is read-only. */
  lockOf(element: Element): Element | null {
    const { backend, instances } = this;
    let lock: Element | null = null;
    for (let at: Element | null = element; at && at !== backend.stage; at = at.parentElement) {
      const origin = backend.originOf(at);
      if (origin && !(origin === 'stamped' && instances.levelIn(at.parentNode))) lock = at;
    }
    return lock;
  }

  /** Whether a node is on the page, or in a template or a file, and not in something that has been deleted. */
  isInMarkup(node: Node): boolean {
    return node.isConnected || node.getRootNode() instanceof DocumentFragment;
  }

  /** The position of a new last child of an element. That of a level's copy is in the level's file. */
  endOf(parent: Element): DomPosition {
    return { parent: this.instances.levelIn(parent) ?? childContainerOf(parent), before: null };
  }

  /** What addresses are relative to, in a node's markup. */
  baseOf(node: Node): string {
    return this.files.baseOf(this.sourceOf(node));
  }

  /** Clones the markup that elements stand for. */
  cloneMarkup(elements: readonly Element[]): Element[] {
    return elements.map((element) => cloneAuthored(this.backend, this.sourceOf(element)));
  }

  /** As `cloneMarkup`, with new ids. */
  copiesOf(elements: readonly Element[]): Element[] {
    const copies = this.cloneMarkup(elements);
    if (copies.length) makeIdsUnique(copies, elements[0]);
    return copies;
  }

  /** Makes the calls of `set`, `setText` and `move` in `perform` one undo step. */
  edit(label: string, perform: () => void, gesture?: unknown): void {
    this.history.edit(label, perform, gesture);
  }

  set(element: Element, name: string, value: string | null): void {
    this.history.set(this.sourceOf(element), name, value);
  }

  setText(node: Text, data: string): void {
    this.history.setText(this.sourceOf(node), data);
  }

  /** Inserts or moves a node or, given null, removes it. Returns the node that the editors now show for it. */
  move<T extends Element | Text>(node: T, position: DomPosition | null): T {
    let source = this.sourceOf(node);
    const to = position && this.sourcePosition(position);
    if (to && source instanceof Element && source.parentNode && source.getRootNode() !== to.parent.getRootNode()) {
      const clone = cloneAuthored(this.backend, source);
      relocate(clone, this.files.baseOf(source), this.files.baseOf(to.parent));
      if (to.before === source) return node;
      this.history.move(source, null);
      source = clone as T;
    }
    this.history.move(source, to);
    return this.instances.shownOf(source);
  }

  /** Where a position among the shown nodes is in the markup. */
  sourcePosition({ parent, before }: DomPosition): DomPosition {
    const file = this.instances.levelIn(parent);
    const staysOnPage = before !== null && !this.backend.originOf(before);
    const container = file && !staysOnPage ? file : this.sourceOf(parent);
    let next = before;
    while (next && this.sourceOf(next).parentNode !== container) next = next.nextSibling;
    return { parent: container, before: next && this.sourceOf(next) };
  }

  /** The stage as it starts, after the templates beside it, and followed by each fetched file that has been edited. */
  markup(): string {
    const { backend } = this;
    const page = [...templatesBeside(backend), backend.stage].map((element) => markupOf(backend, element));
    const files = this.files.all
      .filter(([url]) => this.#editedFiles.has(url))
      .map(([url, { content }]) => {
        const elements = [...content.children].map((element) => markupOf(backend, element));
        return [`<!-- In ${relativeUrl(url, document.baseURI)}: -->`, ...elements].join('\n');
      });
    return [...page, ...files].join('\n\n');
  }

  stalled(): boolean {
    return this.#editing && !this.backend.networked;
  }

  load(_state: undefined, restarting: boolean): void {
    if (!restarting) return;
    this.live.clear();
    this.#problems.afterRestart();
    if (this.#editing) this.#runtime.stage.paused = true;
  }

  dispose(): void {
    this.files.release();
    this.#runtime.problems.onReport = null;
  }

  #restart(): void {
    this.#runtime.stage.restart();
    if (this.#editing) this.#runtime.stage.paused = true;
    this.backend.redraw();
    this.#notify();
  }

  #apply(change: Change): void {
    this.saver.willChange(change);
    const places = change.kind === 'place' ? [change.from?.parent, change.to?.parent] : [change.node];
    for (const place of places.filter((each) => !!each)) {
      const url = this.files.urlOf(place);
      if (url) this.#editedFiles.add(url);
      this.touched.add(place);
    }
    this.#repeat(change);
  }

  #repeat(change: Change): void {
    const repetitions = this.instances.mirror(change);
    this.live.apply(change);
    this.#applied.push(change);
    for (const each of repetitions) this.#repeat(each);
  }

  #afterEdit(changes: readonly Change[]): void {
    const applied = this.#applied.splice(0);
    const runtime = this.#runtime;
    if (changes.some((change) => change.kind !== 'attribute' || /^(id|target|from|name|type)$/.test(change.name)))
      this.listVersion++;
    this.#problems.afterEdit(applied);
    runtime.commit();
    fitFlows(runtime, applied);
    const revived = this.live.takeRevival() && !this.backend.networked;
    if (revived) runtime.load();
    this.backend.redraw();
    this.saver.didEdit();
    for (const listener of this.listeners) listener.afterEdit(changes);
    if (revived) this.#announce('That brought back things that were gone, so the game has restarted.');
  }

  #announce(text: string): void {
    for (const listener of this.listeners) listener.setStatus(text);
  }

  #notify(): void {
    for (const listener of this.listeners) listener.notify();
  }
}
