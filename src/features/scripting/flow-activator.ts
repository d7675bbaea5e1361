import { attribute } from '../../core/attributes/attribute.js';
import { boolean, name } from '../../core/attributes/parsers.js';
import { command } from '../../core/elements/commands.js';
import { KitElement } from '../../core/elements/element.js';
import { reference } from '../../core/elements/references.js';
import { emit } from '../../core/runtime/events.js';
import { isPausedInput } from '../../core/runtime/paused-input.js';
import { Triggers } from '../../core/runtime/triggers.js';
import { detailOf, otherOf } from '../../expressions/event-data.js';
import type { Value } from '../../expressions/value.js';
import { reactTo } from '../../scene/reactions.js';
import type { SaveHints } from '../../state/saves/hints.js';
import { FlowSystem } from './runtime/flow-system.js';

declare module '../../core/runtime/events.js' {
  interface EventDetails {
    activate: { other: Element | null };
  }
}

/** The flow system, if the element is active. Between steps, this first applies the page's queued changes. */
export function flowSystemFor(element: KitElement): FlowSystem | null {
  const { elementRecord } = element;
  const { host } = elementRecord;
  if (host && !host.stepping) host.commitQueue.apply();
  return elementRecord.active ? (elementRecord.runtime?.system(FlowSystem) ?? null) : null;
}

/**
 * Sends signals from a scene object. When it fires, it runs the nodes inside it and signals the scripts that name it.
 *
 * @tag flow-activator
 * @fires activate - It has fired; `other` is the element that triggered it.
 */
export class FlowActivator extends KitElement {
  /** @internal */
  static readonly saveHints: SaveHints = { scripted: true };

  /** The event of its parent, or of `from`, that fires it. Without one, only `activate` does. */
  @attribute(name()) accessor event: string | null = null;

  /** The element to listen to, instead of its parent. Naming the stage listens to every element in it. */
  @attribute(reference()) accessor from: string | null = null;

  /** Only events whose `other` passes this filter fire it. */
  @attribute(reference()) accessor match: string | null = null;

  /** Only events for which this expression is true fire it. */
  @attribute(name('an expression')) accessor test: string | null = null;

  /** It fires only once, until the stage restarts. */
  @attribute(boolean()) accessor oneShot = false;

  /**
   * It fires during a pause too. Its nodes then run at once and cannot wait, no script is signalled, and recordings do
   * not hold what it did.
   */
  @attribute(boolean()) accessor whilePaused = false;

  #firing = false;

  /** Whether it is `one-shot` and has fired. Also `:state(spent)`. */
  get spent(): boolean {
    return this.oneShot && this.#memory?.fired === true;
  }

  /** Fires it, ignoring `match` and `test`. */
  @command activate(): void {
    this.fire(null);
  }

  /** @internal */
  fire(event: Value, paused = false): void {
    const flows = flowSystemFor(this);
    if (!flows || this.spent) return;
    if (this.oneShot) {
      flows.memory.of<{ fired: boolean }>(this).fired = true;
      this.showState();
    }
    const { stage, stepping } = this.runtime;
    if (this.whilePaused && (paused || (stage.paused && !stepping))) flows.runOutsideStep(this, event);
    else flows.signal(this, event);
    // Prevents endless recursion if it receives its own `activate` event through the stage or another activator.
    this.#firing = true;
    emit(this, 'activate', { other: otherOf(event) });
    this.#firing = false;
  }

  /** @internal */
  showState(): void {
    this.elementRecord.setState('spent', this.spent);
  }

  protected override onEnable(): void {
    this.showState();
    reactTo(
      this,
      (heard) => this.fire(detailOf(heard), isPausedInput(this.runtime, heard)),
      false,
      () => this.#firing || this.spent,
    );
  }

  protected override onEdit(): void {
    this.onEnable();
  }

  protected override onDisable(): void {
    this.runtime.existing(Triggers)?.delete(this);
  }

  protected override onDetach(): void {
    this.runtime.existing(FlowSystem)?.memory.forget(this);
  }

  get #memory(): { fired?: boolean } | undefined {
    return this.elementRecord.runtime?.existing(FlowSystem)?.memory.peek(this);
  }
}
