import { KitElement } from '../../core/elements/element.js';
import type { Vars } from '../../expressions/blackboard.js';
import type { Value } from '../../expressions/value.js';
import { FlowSystem } from './runtime/flow-system.js';

/** What a node is given each time that it is called. */
export interface FlowContext<State = Record<string, Value>> {
  /** Plain data that the node keeps while it waits, or an entry until its script stops. Snapshots hold it. */
  readonly state: Partial<State>;
  /** The variables in sight: the flow's, the script's, the prefab copy's and the stage's. */
  readonly vars: Vars;
  /** The detail of the event that started the flow. */
  readonly event: Value;
  /** Game time in seconds. */
  readonly time: number;
  /** The value of an expression. If it has none, there is a problem and the result is undefined. */
  evaluate(expression: string): Value | undefined;
  /** The element that a reference names; `other` is the one that set the flow off. */
  find(reference: string): Element | null;
}

/**
 * One step of a level script. A page's own node extends it and has `run` to be instant, also `finished` to wait, or
 * `fires` to be an entry. Many flows can be at one node, so what it must remember goes in `flow.state`.
 */
export class FlowNode<State = Record<string, Value>> extends KitElement {
  /**
   * Whether it runs the nodes inside it.
   * @internal
   */
  static readonly block: boolean = false;

  /**
   * The step in which a flow last came to it, so that a graph can light a node that takes no time.
   * @internal
   */
  ranAt = -1;

  /** Whether a flow is waiting at it or inside it. Also `:state(running)`. */
  get running(): boolean {
    return this.elementRecord.runtime?.existing(FlowSystem)?.waits.isWaitingAt(this) ?? false;
  }

  /** Does the node's work, when a flow comes to it. */
  run?(flow: FlowContext<State>): void;

  /** Holds the flow until it returns true. It is asked right after `run`, and then once in every step. */
  finished?(flow: FlowContext<State>): boolean;

  /** The flow no longer waits for it: it lost a race, or its script was stopped. */
  cancel?(flow: FlowContext<State>): void;

  /** Makes it an entry of a script. It is asked once in every step, and true starts a flow through its children. */
  fires?(flow: FlowContext<State>): boolean;

  /**
   * Whether it has a turn of its own among its siblings.
   * @internal
   */
  get takesTurn(): boolean {
    return !this.disabled && !this.fires;
  }

  /** Reports slips in its attributes, without waiting for a flow to come. */
  protected check(): void {}

  /** Reports an attribute that it cannot do without. */
  protected require(attribute: string, value: unknown, what: string): void {
    if (value !== null || this.getAttribute(attribute)?.trim()) return;
    this.elementRecord.report({ attribute, text: `is missing; expected ${what}.` });
  }

  protected override onEnable(): void {
    this.check();
    if (this.fires) this.runtime.system(FlowSystem).entries.add(this as FlowNode);
  }

  protected override onEdit(_changes: ReadonlySet<string>): void {
    this.onEnable();
    if (this.running) this.runtime.system(FlowSystem).waits.wakeAll();
  }

  protected override onDisable(): void {
    if (this.fires) this.runtime.system(FlowSystem).entries.delete(this as FlowNode);
  }

  protected override onDetach(): void {
    this.runtime.existing(FlowSystem)?.memory.forget(this);
  }

  protected override missingParent(): string | null {
    let parent = this.kitParent;
    while (parent?.localName === 'flow-macro') parent = parent.kitParent;
    const inScript = parent?.localName === 'flow-script';
    if (this.fires) return inScript ? null : 'a <flow-script>';
    if (inScript && this.localName !== 'flow-macro') return 'an entry of its script, such as <flow-start> or <flow-on>';
    const inFlow = inScript || parent instanceof FlowNode || parent?.localName.endsWith('-activator');
    return inFlow ? null : 'a <flow-activator>, an <object-activator> or a <flow-script>';
  }

  protected override refusesChild(_child: KitElement): boolean {
    return !this.fires && !(this.constructor as typeof FlowNode).block;
  }
}
