import type { KitElement } from '../../../core/elements/element.js';
import type { Runtime } from '../../../core/runtime/runtime.js';
import type { Flow } from './flow.js';
import type { Turn } from './node-run.js';

/** The topic for "an element has come, gone or moved". A variable's topic is its name. */
export const MEMBERS = Symbol('members');

/** Groups that vanish when they are empty. */
export class Groups<Key, Item> extends Map<Key, Set<Item>> {
  join(key: Key, item: Item): void {
    this.set(key, (this.get(key) ?? new Set<Item>()).add(item));
  }

  leave(key: Key, item: Item): void {
    const group = this.get(key);
    if (group?.delete(item) && !group.size) this.delete(key);
  }
}

/** Knows who waits for what, so that a waiting flow costs nothing until it has news. It is rebuilt on a restore. */
export class Waits {
  readonly #byNode = new Groups<KitElement, Turn>();
  readonly #byTopic = new Groups<unknown, Flow>();
  readonly #byEvent = new Groups<string, Turn>();
  readonly #root: Node;

  constructor(runtime: Runtime) {
    this.#root = runtime.stage.getRootNode();
  }

  isWaitingAt(node: KitElement): boolean {
    return this.#byNode.has(node);
  }

  turns(): Turn[] {
    return [...this.#byNode.values()].flatMap((turns) => [...turns]);
  }

  add(turn: Turn): void {
    this.#byNode.join(turn.element, turn);
    turn.element.member.setState('running', true);
  }

  delete(turn: Turn): void {
    const { element } = turn;
    this.#stopListening(turn);
    if (!this.#byNode.has(element)) return;
    this.#byNode.leave(element, turn);
    element.member.setState('running', this.#byNode.has(element));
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
    for (const { flow } of this.turns()) flow.wake = 0;
  }

  listen(turn: Turn, type: string): void {
    // Capturing hears events that do not bubble, and comes before a page's handler can remove the target.
    if (!this.#byEvent.has(type)) this.#root.addEventListener(type, this.#hear, { capture: true });
    this.#byEvent.join(type, turn);
  }

  clear(): void {
    for (const node of this.#byNode.keys()) node.member.setState('running', false);
    for (const type of this.#byEvent.keys()) this.#root.removeEventListener(type, this.#hear, { capture: true });
    this.#byNode.clear();
    this.#byTopic.clear();
    this.#byEvent.clear();
  }

  #stopListening(turn: Turn): void {
    const type = turn.listening;
    if (type === null) return;
    turn.listening = null;
    this.#byEvent.leave(type, turn);
    if (!this.#byEvent.has(type)) this.#root.removeEventListener(type, this.#hear, { capture: true });
  }

  readonly #hear = (event: Event): void => {
    // Tests may draw random numbers, so their order must not depend on whether there has been a restore.
    const turns = [...(this.#byEvent.get(event.type) ?? [])].sort((a, b) => a.flow.id - b.flow.id);
    for (const turn of turns) {
      if (!turn.element.hears?.(turn, event)) continue;
      this.#stopListening(turn);
      turn.flow.wake = 0;
    }
  };
}
