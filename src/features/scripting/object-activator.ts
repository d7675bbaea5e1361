import { attribute } from '../../core/attributes/attribute.js';
import { boolean } from '../../core/attributes/parsers.js';
import { command } from '../../core/elements/commands.js';
import { KitElement } from '../../core/elements/element.js';
import { emit } from '../../core/runtime/events.js';
import { otherOf } from '../../expressions/event-data.js';
import type { Value } from '../../expressions/value.js';
import type { SaveHints } from '../../state/saves/hints.js';
import { flowSystemFor } from './flow-activator.js';
import { FlowSystem } from './runtime/flow-system.js';
import type { Flow } from './runtime/flow.js';

declare module '../../core/runtime/events.js' {
  interface EventDetails {
    feedback: null;
  }
}

/** The activations whose feedback a flow is waiting for. Each id is that of the flow which the activation started. */
interface PendingFeedback {
  owed: readonly number[];
}

/**
 * Receives signals from a script for a scene object. It runs the nodes inside it, and then tells the script that it has
 * finished.
 *
 * @tag object-activator
 * @fires activate - It has been activated; `other` is the element that triggered the flow.
 * @fires feedback - It has finished.
 */
export class ObjectActivator extends KitElement {
  /** @internal */
  static readonly saveHints: SaveHints = { scripted: true };

  /** It finishes when `feedback` is called, and not when its nodes have run. */
  @attribute(boolean()) accessor manualFeedback = false;

  /** Runs the nodes inside it. */
  @command({ until: 'feedback' }) activate(): void {
    this.fire(null);
  }

  /** Resumes every flow that is waiting for it. */
  @command feedback(): void {
    if (!flowSystemFor(this)) return;
    this.#owed = [];
    emit(this, 'feedback', null);
  }

  /**
   * @param awaited - Whether the caller will wait while `owes(id)` is true for the returned id.
   * @internal
   */
  fire(event: Value, awaited = false): number {
    const id = flowSystemFor(this)?.signal(this, event);
    if (id === undefined) return 0;
    // Record this before the event, since a listener may call `feedback()` immediately.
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

  /** An inactive activator ignores `feedback()`, so release the flows that would otherwise wait for ever. */
  protected override onDisable(): void {
    if (this.manualFeedback) this.#owed = [];
  }

  protected override onDetach(): void {
    this.#owed = [];
  }

  get #owed(): readonly number[] {
    return this.elementRecord.runtime?.existing(FlowSystem)?.memory.peek<PendingFeedback>(this)?.owed ?? [];
  }

  set #owed(owed: readonly number[]) {
    const flows = this.elementRecord.runtime?.existing(FlowSystem);
    if (owed.length) Object.assign(flows?.memory.of(this) ?? {}, { owed });
    else flows?.memory.forget(this);
    flows?.waits.announce(this);
  }
}
