import { attribute } from '../../../core/attributes/attribute.js';
import { boolean, number } from '../../../core/attributes/parsers.js';
import { tagOf } from '../../../core/diagnostics/problems.js';
import type { KitElement } from '../../../core/elements/element.js';
import { reference } from '../../../core/elements/references.js';
import type { Value } from '../../../expressions/value.js';
import { FlowActivator } from '../flow-activator.js';
import { FlowNode } from '../flow-node.js';
import { ObjectActivator } from '../object-activator.js';
import type { Entry, Role } from '../runtime/entries.js';
import { FlowSystem, ROUNDING } from '../runtime/flow-system.js';
import { scriptOf } from '../runtime/script.js';
import { trace } from '../runtime/trace.js';

interface State {
  opened: boolean;
  fired: boolean;
  /** The step in which the timer fires next. It keeps its fraction, so that the timer does not drift. */
  due: number;
}

/**
 * An entry that fires on an activator's signal or on a timer, if its gate is open.
 *
 * @tag flow-on
 */
export class FlowOn extends FlowNode<State> {
  /** The `<flow-activator>` whose signal fires it. */
  @attribute(reference()) accessor activator: string | null = null;

  /** Seconds of game time between the signals of a timer, from the script's start. */
  @attribute(number({ above: 0 })) accessor every: number | null = null;

  /** The gate is closed until this activator fires. Firing closes it again, until the next opening. */
  @attribute(reference()) accessor when: string | null = null;

  /** It fires on every signal, and not only on the first. */
  @attribute(boolean()) accessor repeat = false;

  /** Once `when` has opened the gate, firing does not close it, and `repeat` decides whether it fires again. */
  @attribute(boolean()) accessor stayOpen = false;

  #checked = false;

  /** Whether its gate lets signals in. Without `when` it always does. Also `:state(open)`. */
  get open(): boolean {
    return !this.when || this.#storedState?.opened === true;
  }

  /** Whether it has fired and, without `repeat`, will not fire again. Also `:state(spent)`. */
  get spent(): boolean {
    return this.#storedState?.fired === true && !this.repeat && (!this.when || this.stayOpen);
  }

  /** @internal */
  override fires(entry: Entry<State>): boolean {
    const { state, runtime, script } = entry;
    const { tick } = runtime;
    if (!this.#checked) this.#checkReferences(entry);
    entry.wake = Infinity;
    if (this.every === null) return false;
    const period = this.every * runtime.stage.rate;
    state.due ??= Math.max(script?.since ?? 0, tick - 1) + period;
    const isDue = state.due - ROUNDING <= tick;
    // Timer signals that were missed while the node was inactive are skipped.
    if (isDue) state.due = (state.due > tick - 1 ? state.due : tick) + period;
    entry.wake = Math.ceil(state.due - ROUNDING);
    return isDue && this.#acceptSignal('its timer');
  }

  /** @internal */
  receive(role: Role, from: KitElement, event: Value): void {
    if (!this.elementRecord.active || !scriptOf(this)?.running) return;
    if (role === 'when') {
      this.#state.opened = true;
      this.showState();
      trace(this.runtime, this, `is opened by ${tagOf(from)}`);
    } else if (this.#acceptSignal(tagOf(from))) this.runtime.system(FlowSystem).begin(this, event);
  }

  /** @internal */
  showState(): void {
    this.elementRecord.setState('open', this.open);
    this.elementRecord.setState('spent', this.spent);
  }

  protected override check(): void {
    if (!this.hasAttribute('every'))
      this.require('activator', this.activator ?? this.every, 'an activator, or every="seconds"');
    this.#checked = false;
    this.showState();
  }

  protected override onEdit(changes: ReadonlySet<string>): void {
    if (changes.has('every')) delete this.#state.due;
    super.onEdit(changes);
  }

  get #state(): Partial<State> {
    return this.runtime.system(FlowSystem).memory.of<State>(this);
  }

  get #storedState(): Partial<Readonly<State>> | undefined {
    return this.elementRecord.runtime?.existing(FlowSystem)?.memory.peek<State>(this);
  }

  /** Passes a signal through the gate, and returns whether it fires. A dropped signal changes nothing. */
  #acceptSignal(sender: string): boolean {
    let refusal = '';
    if (this.spent) refusal = 'it has fired, and has no repeat';
    else if (!this.open) refusal = `it is shut until ${this.when} fires`;
    else if (this.running) refusal = 'its last flow is still running';
    trace(this.runtime, this, refusal ? `drops a signal from ${sender}: ${refusal}` : `is fired by ${sender}`);
    if (refusal) return false;
    this.#state.fired = true;
    if (!this.stayOpen) delete this.#state.opened;
    this.showState();
    return true;
  }

  /** Reports broken references, which would otherwise fail silently. One still works if its element is added later. */
  #checkReferences(entry: Entry<State>): void {
    this.#checked = true;
    for (const role of ['activator', 'when'] as const) {
      const found = this[role] && this.find(role, this[role]);
      if (!found || found instanceof FlowActivator || found instanceof ObjectActivator) continue;
      entry.report(
        role,
        this[role],
        `expected a <flow-activator>, not ${tagOf(found)}; put one inside it, and name that.`,
      );
    }
  }
}
