import { causeOf } from '../../../core/diagnostics/problems.js';
import type { KitElement } from '../../../core/elements/element.js';
import { idIn, resolve } from '../../../core/elements/references.js';
import { inDocumentOrder, DocumentOrderSet } from '../../../core/elements/tree.js';
import type { Vars } from '../../../expressions/blackboard.js';
import { Scope } from '../../../expressions/scope.js';
import type { Value } from '../../../expressions/value.js';
import type { FlowContext, FlowNode } from '../flow-node.js';
import type { FlowSystem } from './flow-system.js';
import { varsIn } from './node-run.js';
import { scriptOf, type Script } from './script.js';
import { Groups } from './waits.js';

export type Role = 'when' | 'activator';

/** An entry that refers to activators. */
export interface Gate extends FlowNode {
  readonly when: string | null;
  readonly activator: string | null;
  receive(role: Role, from: KitElement, event: Value): void;
}

/** A gate that listens for a signal, and the role that the signal has for it. */
export interface SignalListener {
  readonly gate: Gate;
  readonly role: Role;
}

/** The index key for references that are selectors, and so could match any activator. */
const ANY = '*';

/** An active entry, and the context passed to its `fires()`. */
export class Entry<State = Record<string, Value>> extends Scope implements FlowContext<State> {
  declare readonly element: FlowNode;
  readonly event = null;
  readonly script: Script | null;
  /** The first step in which the entry needs to be polled. */
  wake = 0;
  polledAt = -1;
  readonly #flows: FlowSystem;

  constructor(flows: FlowSystem, node: FlowNode) {
    super(flows.runtime, node);
    this.#flows = flows;
    this.script = scriptOf(node);
  }

  get state(): Partial<State> {
    return this.#flows.memory.of(this.element);
  }

  get vars(): Vars {
    return varsIn(this);
  }

  get time(): number {
    return this.runtime.time;
  }

  evaluate(expression: string): Value | undefined {
    return this.valueIn(undefined, expression);
  }
}

/** The entries of all scripts. Polls those that are due, and finds those that refer to an activator. */
export class Entries {
  readonly #flows: FlowSystem;
  readonly #ordered: DocumentOrderSet<Entry>;
  readonly #known = new Map<FlowNode, { readonly entry: Entry; readonly keys: readonly string[] }>();
  readonly #byKey = new Groups<string, Entry>();
  /** No entry is due before this step. */
  #wake = 0;

  constructor(flows: FlowSystem) {
    this.#flows = flows;
    this.#ordered = new DocumentOrderSet(flows.runtime.stage);
  }

  /** Adds an entry, or updates one that has changed. */
  add(node: FlowNode): void {
    this.delete(node);
    const entry = new Entry(this.#flows, node);
    const references = 'receive' in node ? [(node as Gate).when, (node as Gate).activator] : [];
    const keys = references.flatMap((text) => (text ? [idIn(text)?.normalize() ?? ANY] : []));
    for (const key of keys) this.#byKey.join(key, entry);
    this.#known.set(node, { entry, keys });
    this.#ordered.add(entry);
    this.#wake = 0;
  }

  delete(node: FlowNode): void {
    const known = this.#known.get(node);
    if (!known) return;
    for (const key of known.keys) this.#byKey.leave(key, known.entry);
    this.#ordered.delete(known.entry);
    this.#known.delete(node);
  }

  /** Schedules a script's entries to be polled again, when the script starts. */
  wake(script: Script): void {
    for (const { entry } of this.#known.values()) if (entry.script === script) entry.wake = this.#wake = 0;
  }

  /** Schedules every entry to be polled, since a restore invalidates their wake times. */
  wakeAll(): void {
    for (const { entry } of this.#known.values()) [entry.wake, entry.polledAt] = [0, -1];
    this.#wake = 0;
  }

  /**
   * The gates that refer to an activator: first those that it opens, then those that it fires, each in document order.
   */
  listenersOf(activator: KitElement): SignalListener[] {
    const keys = [activator.id.normalize(), activator.localName, ANY];
    const candidates = new Set(keys.flatMap((key) => [...(this.#byKey.get(key) ?? [])]));
    const gates = inDocumentOrder(this.#flows.runtime.stage, candidates).map(({ element }) => element as Gate);
    return (['when', 'activator'] as const).flatMap((role) =>
      gates.filter((gate) => gate[role] && resolve(gate, gate[role]) === activator).map((gate) => ({ gate, role })),
    );
  }

  /** Polls each entry that is due, at most once per step. */
  poll(): void {
    const { tick } = this.#flows.runtime;
    if (this.#wake > tick) return;
    this.#wake = Infinity;
    for (const entry of this.#ordered.all) {
      if (entry.wake <= tick && entry.polledAt !== tick) this.#poll(entry, tick);
      this.#wake = Math.min(this.#wake, entry.wake);
    }
  }

  #poll(entry: Entry, tick: number): void {
    const node = entry.element;
    if (!entry.script?.running) {
      entry.wake = Infinity;
      return;
    }
    entry.polledAt = tick;
    entry.wake = tick + 1;
    try {
      if (node.fires?.(entry) && !node.running) this.#flows.begin(node);
    } catch (error) {
      entry.report(undefined, undefined, `failed: ${causeOf(error)}.`);
    }
  }
}
