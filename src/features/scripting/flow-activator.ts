import { attribute } from '../../core/attributes/attribute.js';
import { boolean, name } from '../../core/attributes/parsers.js';
import { command } from '../../core/elements/commands.js';
import { KitElement } from '../../core/elements/element.js';
import { reference } from '../../core/elements/references.js';
import { emit } from '../../core/runtime/events.js';
import { Triggers } from '../../core/runtime/triggers.js';
import { detailOf, otherOf } from '../../expressions/parts.js';
import type { Value } from '../../expressions/value.js';
import { reactTo } from '../../scene/reactions.js';
import { FlowSystem } from './runtime/flow-system.js';

declare module '../../core/runtime/events.js' {
  interface EventDetails {
    activate: { other: Element | null };
  }
}

/** The runner, if the activator is in the game. Between steps, what the page has just added counts too. */
export function runnerFor(element: KitElement): FlowSystem | null {
  const { elementRecord } = element;
  const { host } = elementRecord;
  if (host && !host.stepping) host.commitQueue.apply();
  return elementRecord.active ? (elementRecord.runtime?.system(FlowSystem) ?? null) : null;
}

/**
 * Lets a scene object speak: when it fires, it runs the nodes inside it and signals the scripts that name it.
 *
 * @tag flow-activator
 * @fires activate - When it fires, with the element that set it off.
 */
export class FlowActivator extends KitElement {
  /** The event of its parent, or of `from`, that fires it. Without one, only `activate` does. */
  @attribute(name()) accessor event: string | null = null;

  /** The element whose event it hears, in place of its parent. The stage stands for any element in it. */
  @attribute(reference()) accessor from: string | null = null;

  /** Only events whose `other` passes this filter fire it. */
  @attribute(reference()) accessor match: string | null = null;

  /** Only events for which this expression holds fire it. */
  @attribute(name('an expression')) accessor test: string | null = null;

  /** It fires only once, until the stage restarts. */
  @attribute(boolean()) accessor oneShot = false;

  #firing = false;

  /** Whether it is `one-shot` and has fired. Also `:state(spent)`. */
  get spent(): boolean {
    return this.oneShot && this.#memory?.fired === true;
  }

  /** Fires it, whatever `match` and `test` say. */
  @command activate(): void {
    this.fire(null);
  }

  /** @internal */
  fire(event: Value): void {
    const flows = runnerFor(this);
    if (!flows || this.spent) return;
    if (this.oneShot) {
      flows.memory.of<{ fired: boolean }>(this).fired = true;
      this.showState();
    }
    flows.signal(this, event);
    // An activator that hears its own `activate`, by way of the stage or another activator, would never return.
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
      (heard) => this.fire(detailOf(heard)),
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
