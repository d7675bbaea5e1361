import { FileSlot } from '../../assets/cache/file-slot.js';
import { markupFiles } from '../../assets/formats/markup-files.js';
import { attribute } from '../../core/attributes/attribute.js';
import { boolean, name } from '../../core/attributes/parsers.js';
import { command } from '../../core/elements/commands.js';
import { KitElement } from '../../core/elements/element.js';
import { blackboardOf, type Vars } from '../../expressions/blackboard.js';
import { Variables } from '../../expressions/variables.js';
import { instanceRoots } from '../../scene/prefabs/prefab-content.js';
import { parametersOf, instantiate } from '../../scene/prefabs/template.js';
import type { SaveHints } from '../../state/saves/hints.js';
import { flowSystemFor } from './flow-activator.js';
import { FlowFiles } from './flow-files.js';
import { FlowNode } from './flow-node.js';
import { FlowSystem } from './runtime/flow-system.js';
import { trace } from './runtime/trace.js';

/** Empty until `start` or `stop` overrides `manual`. */
interface RunState {
  running: boolean;
  since: number;
}

/**
 * A level script: entries, the nodes that they run, and its own variables.
 *
 * @tag flow-script
 * @fires load - The `src` file has loaded.
 * @fires error - The `src` file could not be loaded.
 */
export class FlowScript extends KitElement {
  /** @internal */
  static readonly saveHints: SaveHints = { scripted: true, script: 'whole', instantiates: 'from-src', needsFile: true };

  /** An HTML file of more nodes, with `{name}` filled from `data-name`. The stage takes no step until it has loaded. */
  @attribute(name('an address')) accessor src: string | null = null;

  /** It waits for `start`, and does not start with the stage. */
  @attribute(boolean()) accessor manual = false;

  /** Logs to the console who activated what, where flows wait, and why a signal was dropped. */
  @attribute(boolean(), { setting: true }) accessor log = false;

  readonly #vars = blackboardOf(this);
  readonly #file = new FileSlot(this, 'src', markupFiles);
  /** Cached by address, because a restore to an earlier file needs the same elements that its snapshot references. */
  readonly #nodesBySrc = new Map<string | null, Element[]>();
  #shown: readonly Element[] = [];
  #copy: Element | null = null;

  /** Its own variables. */
  get vars(): Vars {
    return this.#vars;
  }

  /** Whether its entries are listening. Also `:state(running)`. */
  get running(): boolean {
    return this.elementRecord.active && (this.#runState?.running ?? !this.manual);
  }

  /**
   * The step in which `start` was called.
   * @internal
   */
  get since(): number {
    return this.#runState?.since ?? 0;
  }

  /** Starts it, unless it is running. */
  @command start(): void {
    const flows = flowSystemFor(this);
    if (!flows || this.running) return;
    Object.assign(flows.memory.of(this), { running: true, since: flows.runtime.tick });
    flows.entries.wake(this);
    trace(flows.runtime, this, 'starts');
    this.showState();
  }

  /** Ends its flows, and resets its gates, timers, one-shots and variables. */
  @command stop(): void {
    const flows = flowSystemFor(this);
    if (!flows) return;
    this.#reset(flows);
    flows.memory.of<RunState>(this).running = false;
    trace(flows.runtime, this, 'stops');
    this.showState();
  }

  /** @internal */
  showState(): void {
    this.elementRecord.setState('running', this.running);
  }

  protected override onEnable(): void {
    this.#copy = this.closest('prefab-copy');
    if (!this.#nodesBySrc.has(this.src)) this.#file.point(this.src);
    this.runtime.system(FlowFiles).add(this.#file);
    this.#instantiateFile();
    this.showState();
  }

  protected override onEdit(changes: ReadonlySet<string>): void {
    const flows = this.runtime.system(FlowSystem);
    // Cancel the flows of the old file when `src` changes.
    if (this.#shown.length && this.#shown !== this.#nodesBySrc.get(this.src)) flows.cancel(this);
    if (changes.has('manual')) flows.entries.wake(this);
    this.onEnable();
  }

  protected override onDisable(): void {
    if (this.disabled) this.#reset(this.runtime.system(FlowSystem));
    this.showState();
  }

  protected override onDetach(): void {
    const flows = this.runtime.existing(FlowSystem);
    // Flows normally outlive their element, but the previous level's timer must not end the next level.
    if (this.#copy?.isConnected && !this.#copy.contains(this)) flows?.cancel(this);
    flows?.memory.forget(this);
    this.#file.point(null);
  }

  protected override refusesChild(child: KitElement): boolean {
    return child instanceof FlowScript;
  }

  get #runState(): Partial<RunState> | undefined {
    return this.elementRecord.runtime?.existing(FlowSystem)?.memory.peek<RunState>(this);
  }

  #reset(flows: FlowSystem): void {
    flows.cancel(this);
    for (const node of this.querySelectorAll('*')) if (node instanceof FlowNode) flows.memory.forget(node);
    flows.memory.forget(this);
    flows.runtime.system(Variables).reset(this);
  }

  #instantiateFile(): void {
    const file = this.#file.value;
    if (file && !this.#nodesBySrc.has(this.src)) {
      const refused = (why: string): void =>
        this.elementRecord.report({ attribute: 'src', value: this.src, text: `${why}.` });
      const nodes = [...instantiate(file, parametersOf(this), { refused }).children];
      const unwrapped = nodes.flatMap((node) => (node.localName === this.localName ? [...node.children] : node));
      this.#nodesBySrc.set(this.src, unwrapped);
    }
    const nodes = this.#nodesBySrc.get(this.src) ?? [];
    if (nodes === this.#shown) return;
    for (const node of this.#shown) node.remove();
    for (const node of nodes) instanceRoots.add(node);
    this.append(...(this.#shown = nodes));
  }
}
