import { KitElement } from '../../core/elements/element.js';
import type { Vars } from '../../expressions/blackboard.js';
import { language } from '../../expressions/language.js';
import type { Value } from '../../expressions/value.js';
import type { SaveHints } from '../../state/saves/hints.js';
import { FlowSystem } from './runtime/flow-system.js';

/** The context passed to each of a node's callbacks. */
export interface FlowContext<State = Record<string, Value>> {
  /** Plain data that a node keeps while it waits, or an entry until its script stops. It is included in snapshots. */
  readonly state: Partial<State>;
  /** The variables in scope: the flow's, the script's, the prefab copy's and the stage's. */
  readonly vars: Vars;
  /** The detail of the event that started the flow. */
  readonly event: Value;
  /** Game time in seconds. */
  readonly time: number;
  /** Evaluates an expression. On failure it reports a problem and returns undefined. */
  evaluate(expression: string): Value | undefined;
  /** Resolves a reference. `other` is the element that triggered the flow. */
  find(reference: string): Element | null;
}

/**
 * One step of a level script. To make a custom node, extend this class and implement `run` for an instant node,
 * `finished` too for a node that waits, or `fires` for an entry. Many flows can be at one node, so keep state in
 * `flow.state`.
 */
export class FlowNode<State = Record<string, Value>> extends KitElement {
  /** @internal */
  static readonly saveHints: SaveHints = { scripted: true, script: 'step' };

  /**
   * Whether it runs the nodes inside it.
   * @internal
   */
  static readonly block: boolean = false;

  /**
   * The last step in which a flow reached this node, so that the flow graph can highlight instant nodes.
   * @internal
   */
  ranAt = -1;

  /** Whether a flow is waiting at it or inside it. Also `:state(running)`. */
  get running(): boolean {
    return this.elementRecord.runtime?.existing(FlowSystem)?.waits.isWaitingAt(this) ?? false;
  }

  /** Does the node's work when a flow reaches it. */
  run?(flow: FlowContext<State>): void;

  /** The flow waits until this returns true. It is called right after `run`, and then once in every step. */
  finished?(flow: FlowContext<State>): boolean;

  /** Called when the flow stops waiting for the node, because it lost a race or its script was stopped. */
  cancel?(flow: FlowContext<State>): void;

  /**
   * Makes the node an entry of a script. It is called once in every step; returning true starts a flow through its
   * children.
   */
  fires?(flow: FlowContext<State>): boolean;

  /**
   * Whether its parent runs it in sequence with its siblings.
   * @internal
   */
  get runsInSequence(): boolean {
    return !this.disabled && !this.fires;
  }

  /** Reports mistakes in the attributes, without waiting for a flow to reach the node. */
  protected check(): void {}

  /** Reports a required attribute if it is missing. */
  protected require(attribute: string, value: unknown, what: string): void {
    if (value !== null || this.getAttribute(attribute)?.trim()) return;
    this.elementRecord.report({ attribute, text: `is missing; expected ${what}.` });
  }

  protected override onEnable(): void {
    language.need(this.runtime);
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
