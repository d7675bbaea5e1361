import type { KitElement } from '../../../core/elements/element.js';
import type { Runtime } from '../../../core/runtime/runtime.js';
import { Scope } from '../../../expressions/scope.js';
import { toValue, type Value } from '../../../expressions/value.js';
import { savedState } from './node-run.js';

/** An element that shows some of its memory as `:state()`. */
type Remembering = KitElement & { showState?(): void };

export type MemoryState = ReadonlyMap<Remembering, Value>;

/** What elements remember between flows: a gate that is open, a timer, a one-shot that is spent. */
export class Memory {
  readonly #runtime: Runtime;
  readonly #records = new Map<Remembering, object>();

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  /** The element's own record, to read and write. An empty one is the same as none. */
  of<State>(element: Remembering): Partial<State> {
    let record = this.#records.get(element);
    if (!record) this.#records.set(element, (record = {}));
    return record;
  }

  /** For reading alone, which must leave no record behind for an element that has gone. */
  peek<State>(element: Remembering): Partial<Readonly<State>> | undefined {
    return this.#records.get(element);
  }

  forget(element: Remembering): void {
    if (this.#records.delete(element)) element.showState?.();
  }

  save(): MemoryState {
    const kept = [...this.#records].filter(([, record]) => Object.keys(record).length);
    return new Map(kept.map(([element, record]) => [element, savedState(new Scope(this.#runtime, element), record)]));
  }

  load(state: MemoryState = new Map()): void {
    const touched = [...this.#records.keys(), ...state.keys()];
    this.#records.clear();
    for (const [element, record] of state) this.#records.set(element, toValue(record, true) as object);
    for (const element of touched) element.showState?.();
  }
}
