import { attribute } from '../../core/attributes/attribute.js';
import { boolean } from '../../core/attributes/parsers.js';
import { command } from '../../core/elements/commands.js';
import { KitElement } from '../../core/elements/element.js';
import { emit } from '../../core/runtime/events.js';
import { otherOf } from '../../expressions/parts.js';
import type { Value } from '../../expressions/value.js';
import { runnerFor } from './flow-activator.js';
import { FlowSystem } from './runtime/flow-system.js';
import type { Flow } from './runtime/flow.js';

declare module '../../core/runtime/events.js' {
  interface EventDetails {
    feedback: null;
  }
}

/** The activations that a flow is waiting on, by the id of the flow that each one starts. */
interface Debts {
  owed: readonly number[];
}

/**
 * Lets a script speak to an object: it runs the nodes inside it, and then tells the script that it has finished.
 *
 * @tag object-activator
 * @fires activate - When it is activated, with the element that set the flow off.
 * @fires feedback - When it has finished.
 */
export class ObjectActivator extends KitElement {
  /** It finishes when `feedback` is called, and not when its nodes have run. */
  @attribute(boolean()) accessor manualFeedback = false;

  /** Runs the nodes inside it. */
  @command({ until: 'feedback' }) activate(): void {
    this.fire(null);
  }

  /** Lets every flow that waits for it go on. */
  @command feedback(): void {
    if (!runnerFor(this)) return;
    this.#owed = [];
    emit(this, 'feedback', null);
  }

  /**
   * @param awaited - Whether the caller will wait for as long as it `owes` the id that is returned.
   * @internal
   */
  fire(event: Value, awaited = false): number {
    const id = runnerFor(this)?.signal(this, event);
    if (id === undefined) return 0;
    // A listener may feed back at once.
    if (awaited) this.#owed = [...this.#owed, id];
    emit(this, 'activate', { other: otherOf(event) });
    return id;
  }

  /** @internal */
  owes(id: number): boolean {
    return this.#owed.includes(id);
  }

  /** @internal */
  settle(id: number): void {
    this.#owed = this.#owed.filter((other) => other !== id);
  }

  /** @internal */
  flowEnded({ id }: Flow): void {
    if (this.manualFeedback) return;
    this.settle(id);
    emit(this, 'feedback', null);
  }

  /** Out of the game it cannot be told to feed back, and no script should wait for ever. */
  protected override onDisable(): void {
    if (this.manualFeedback) this.#owed = [];
  }

  protected override onDetach(): void {
    this.#owed = [];
  }

  get #owed(): readonly number[] {
    return this.elementRecord.runtime?.existing(FlowSystem)?.memory.peek<Debts>(this)?.owed ?? [];
  }

  set #owed(owed: readonly number[]) {
    const flows = this.elementRecord.runtime?.existing(FlowSystem);
    if (owed.length) Object.assign(flows?.memory.of(this) ?? {}, { owed });
    else flows?.memory.forget(this);
    flows?.waits.announce(this);
  }
}
