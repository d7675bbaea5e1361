import type { KitElement } from '../../../core/elements/element.js';
import { isPausedInput } from '../../../core/runtime/paused-input.js';
import type { Runtime } from '../../../core/runtime/runtime.js';
import type { Flow } from './flow.js';
import type { NodeRun } from './node-run.js';

/** The topic announced when an element is added, removed or moved. A variable's topic is its name. */
export const TREE_CHANGED = Symbol('members');

/** A multimap that deletes a key when its set becomes empty. */
export class Groups<Key, Item> extends Map<Key, Set<Item>> {
  join(key: Key, item: Item): void {
    this.set(key, (this.get(key) ?? new Set<Item>()).add(item));
  }

  leave(key: Key, item: Item): void {
    const group = this.get(key);
    if (group?.delete(item) && !group.size) this.delete(key);
  }
}

/** Indexes what each flow is waiting for, so that it costs nothing until it is woken. A restore rebuilds the index. */
export class Waits {
  readonly #byNode = new Groups<KitElement, NodeRun>();
  readonly #byTopic = new Groups<unknown, Flow>();
  readonly #byEvent = new Groups<string, NodeRun>();
  readonly #root: Node;

  constructor(runtime: Runtime) {
    this.#root = runtime.stage.getRootNode();
  }

  isWaitingAt(node: KitElement): boolean {
    return this.#byNode.has(node);
  }

  runs(): NodeRun[] {
    return [...this.#byNode.values()].flatMap((runs) => [...runs]);
  }

  add(run: NodeRun): void {
    this.#byNode.join(run.element, run);
    run.element.elementRecord.setState('running', true);
  }

  delete(run: NodeRun): void {
    const { element } = run;
    this.#stopListening(run);
    if (!this.#byNode.has(element)) return;
    this.#byNode.leave(element, run);
    element.elementRecord.setState('running', this.#byNode.has(element));
  }

  watch(topic: unknown, flow: Flow): void {
    if (flow.topics.has(topic)) return;
    flow.topics.add(topic);
    this.#byTopic.join(topic, flow);
  }

  unwatch(flow: Flow): void {
    for (const topic of flow.topics) this.#byTopic.leave(topic, flow);
  }

  announce(topic: unknown): void {
    for (const flow of this.#byTopic.get(topic) ?? []) flow.wake = 0;
  }

  wakeAll(): void {
    for (const { flow } of this.runs()) flow.wake = 0;
  }

  listen(run: NodeRun, type: string): void {
    // A capturing listener gets events that do not bubble, and runs before a page's handler can remove the target.
    if (!this.#byEvent.has(type)) this.#root.addEventListener(type, this.#onEvent, { capture: true });
    this.#byEvent.join(type, run);
  }

  clear(): void {
    for (const node of this.#byNode.keys()) node.elementRecord.setState('running', false);
    for (const type of this.#byEvent.keys()) this.#root.removeEventListener(type, this.#onEvent, { capture: true });
    this.#byNode.clear();
    this.#byTopic.clear();
    this.#byEvent.clear();
  }

  #stopListening(run: NodeRun): void {
    const type = run.listening;
    if (type === null) return;
    run.listening = null;
    this.#byEvent.leave(type, run);
    if (!this.#byEvent.has(type)) this.#root.removeEventListener(type, this.#onEvent, { capture: true });
  }

  readonly #onEvent = (event: Event): void => {
    // `test` expressions may use random numbers, so their order must be the same with or without a restore.
    const runs = [...(this.#byEvent.get(event.type) ?? [])].sort((a, b) => a.flow.id - b.flow.id);
    for (const run of runs) {
      if (isPausedInput(run.runtime, event) || !run.element.acceptsEvent?.(run, event)) continue;
      this.#stopListening(run);
      run.flow.wake = 0;
    }
  };
}
