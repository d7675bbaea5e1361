import type { KitElement } from '../../../core/elements/element.js';
import type { Runtime } from '../../../core/runtime/runtime.js';
import type { System } from '../../../core/runtime/system.js';
import type { Value } from '../../../expressions/value.js';
import { ownersOf, Variables } from '../../../expressions/variables.js';
import { Entries, type SignalListener } from './entries.js';
import { Flow, type FlowState, type Origin } from './flow.js';
import { Memory, type MemoryState } from './memory.js';
import type { NodeRun } from './node-run.js';
import type { Script } from './script.js';
import { trace } from './trace.js';
import { TREE_CHANGED, Waits } from './waits.js';

/** A tolerance, in steps, so that rounding error never adds a step to a time that is a whole number of steps. */
export const ROUNDING = 1e-6;

/** A queued firing of an activator. The activator's own flow will have the signal's id. */
interface Signal extends Origin {
  readonly hearers: readonly SignalListener[];
}

interface State {
  readonly flows: readonly FlowState[];
  readonly signals: readonly Signal[];
  readonly memory: MemoryState;
  readonly lastId: number;
}

/** Runs every activator and script of a stage. */
export class FlowSystem implements System {
  static readonly id = 'flows';
  static readonly after = 'triggers';
  readonly runtime: Runtime;
  readonly waits: Waits;
  readonly memory: Memory;
  readonly entries: Entries;
  /** The flows that are waiting, oldest first. */
  readonly live = new Map<number, Flow>();
  /** A breakpoint hook, called before a flow begins a node. The flow waits there while this returns true. */
  shouldBreak?: (run: NodeRun) => boolean;
  /** `live` cached as an array, which is faster to iterate. */
  #order: Flow[] | null = null;
  #signals: Signal[] = [];
  readonly #outside = new Set<KitElement>();
  #lastId = 0;
  #seenVersion = 0;
  #departed: Element[] = [];

  constructor(runtime: Runtime) {
    this.runtime = runtime;
    this.waits = new Waits(runtime);
    this.memory = new Memory(runtime);
    this.entries = new Entries(this);
    runtime.system(Variables).listeners.add((name) => this.waits.announce(name));
  }

  /** Queues an activator's firing for the next flow phase, and returns the id that its flow will have. */
  signal(source: KitElement, event: Value): number {
    const id = ++this.#lastId;
    this.#signals.push({ id, source, event, owners: ownersOf(source), hearers: this.entries.listenersOf(source) });
    return id;
  }

  /** Starts a flow through an entry's children now. */
  begin(source: KitElement, event: Value = null): void {
    this.#run({ id: ++this.#lastId, source, event, owners: ownersOf(source) });
  }

  /** Runs a `while-paused` activator's nodes now. The flow takes no id and leaves nothing behind, so the hash stays. */
  runOutsideStep(source: KitElement, event: Value): void {
    // Commands that set off other activators nest here, where no step would break a cycle.
    if (this.#outside.has(source)) return;
    this.#outside.add(source);
    const flow = new Flow(this, { id: 0, source, event, owners: ownersOf(source) });
    flow.advance();
    this.#outside.delete(source);
    if (flow.ended) return;
    flow.end();
    this.runtime.problems.report(source, {
      text: 'no time passes during a pause, so its nodes cannot wait; ending the flow.',
    });
  }

  remove(flow: Flow): void {
    this.live.delete(flow.id);
    this.#order = null;
    this.waits.unwatch(flow);
    this.waits.delete(flow.root);
    trace(this.runtime, flow.source, 'has ended');
  }

  /** Ends the flows of a script's entries, and drops the script's queued signals. */
  cancel(script: Script): void {
    const isOwn = (element: Element): boolean => 'fires' in element && ownersOf(element)[0] === script;
    for (const flow of [...this.live.values()]) if (flow.owners[0] === script && 'fires' in flow.source) flow.end();
    this.#signals = this.#signals.map((signal) => ({
      ...signal,
      hearers: signal.hearers.filter(({ gate }) => !isOwn(gate)),
    }));
  }

  /** Waiting flows advance first, so that an entry whose flow ends in this step can accept this step's signals. */
  flow(): void {
    const { tick, commitQueue } = this.runtime;
    const due = this.#signals.length;
    if (commitQueue.version !== this.#seenVersion) {
      this.#seenVersion = commitQueue.version;
      this.waits.announce(TREE_CHANGED);
      this.#departed = this.runtime.system(Variables).departed();
    }
    for (const flow of (this.#order ??= [...this.live.values()])) if (flow.wake <= tick && !flow.ended) flow.advance();
    this.entries.poll();
    if (due) this.#handle(due);
    this.entries.poll();
    if (this.#departed.length) this.#dropVariables();
  }

  save(): State {
    const flows = [...this.live.values()].map((flow) => flow.save());
    return { flows, signals: [...this.#signals], memory: this.memory.save(), lastId: this.#lastId };
  }

  load(state?: State): void {
    this.waits.clear();
    this.live.clear();
    this.#order = null;
    for (const saved of state?.flows ?? []) {
      const flow = new Flow(this, saved);
      this.live.set(flow.id, flow);
      this.waits.add(flow.root);
    }
    this.#signals = [...(state?.signals ?? [])];
    this.#lastId = state?.lastId ?? 0;
    this.#seenVersion = -1;
    this.memory.load(state?.memory);
    this.entries.wakeAll();
  }

  dispose(): void {
    this.load();
  }

  #run(origin: Origin): void {
    const flow = new Flow(this, origin);
    this.live.set(flow.id, flow);
    this.#order = null;
    if ('ranAt' in flow.source) flow.source.ranAt = this.runtime.tick;
    flow.advance();
    if (!flow.ended) this.waits.add(flow.root);
  }

  /** Handles the first `count` signals. Those that they cause wait for the next step. */
  #handle(count: number): void {
    // Activators that trigger each other twice would double the number of signals in every step.
    const flooding = count > this.runtime.stage.flowLimit ? this.#reportFlood(this.#signals.slice(0, count)) : null;
    for (let i = 0; i < count; i++) {
      const { source, event } = this.#signals[i];
      if (source === flooding) continue;
      this.#run(this.#signals[i]);
      const { hearers } = this.#signals[i];
      for (const listener of hearers) {
        // Earlier nodes may have stopped a script, or started one, whose <flow-start> must run before any signal.
        this.entries.poll();
        const left = this.#signals[i].hearers;
        if (left === hearers || left.includes(listener)) listener.gate.receive(listener.role, source, event);
      }
    }
    this.#signals.splice(0, count);
  }

  #reportFlood(signals: readonly Signal[]): KitElement {
    const counts = new Map<KitElement, number>();
    for (const { source } of signals) counts.set(source, (counts.get(source) ?? 0) + 1);
    const [[worst]] = [...counts].sort(([, a], [, b]) => b - a);
    this.runtime.problems.report(worst, {
      text: `activators fired more than ${this.runtime.stage.flowLimit} times in one step, this one most often; check whether it sets itself off. Dropping its signals.`,
    });
    return worst;
  }

  /** Drops the variables of removed scripts and prefab copies, once no flow has them in scope. */
  #dropVariables(): void {
    const needed = new Set([...this.live.values(), ...this.#signals].flatMap(({ owners }) => owners));
    const variables = this.runtime.system(Variables);
    for (const owner of this.#departed) if (!needed.has(owner) && !owner.isConnected) variables.reset(owner);
    this.#departed = this.#departed.filter((owner) => needed.has(owner));
  }
}
