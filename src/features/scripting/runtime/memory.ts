import type { KitElement } from '../../../core/elements/element.js';
import type { Runtime } from '../../../core/runtime/runtime.js';
import { Scope } from '../../../expressions/scope.js';
import { toValue, type Value } from '../../../expressions/value.js';
import { savedState } from './node-run.js';

/** An element that shows some of its memory as `:state()`. */
type StatefulElement = KitElement & { showState?(): void };

export type MemoryState = ReadonlyMap<StatefulElement, Value>;

/** State that elements keep between flows, such as an open gate, a timer or a spent one-shot. */
export class Memory {
  readonly #runtime: Runtime;
  readonly #records = new Map<StatefulElement, object>();

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  /** The element's writable record, created on demand. An empty record is equivalent to none. */
  of<State>(element: StatefulElement): Partial<State> {
    let record = this.#records.get(element);
    if (!record) this.#records.set(element, (record = {}));
    return record;
  }

  /** Reads a record without creating one, which would leak for a removed element. */
  peek<State>(element: StatefulElement): Partial<Readonly<State>> | undefined {
    return this.#records.get(element);
  }

  forget(element: StatefulElement): void {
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
