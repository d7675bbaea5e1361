import { causeOf } from '../../../core/diagnostics/problems.js';
import { nearMiss } from '../../../core/diagnostics/suggest.js';
import { kitTags } from '../../../core/elements/define.js';
import { recordOf } from '../../../core/elements/element-record.js';
import type { KitElement } from '../../../core/elements/element.js';
import { describeMissing } from '../../../core/elements/references.js';
import { ancestorOf } from '../../../core/elements/tree.js';
import { varsOver, type Vars } from '../../../expressions/blackboard.js';
import { Scope } from '../../../expressions/scope.js';
import { PLAIN_DATA, toValue, type Value } from '../../../expressions/value.js';
import { SceneElement } from '../../../scene/scene-element.js';
import type { FlowContext, FlowNode } from '../flow-node.js';
import type { Flow } from './flow.js';
import { trace } from './trace.js';

/** A node, or the activator or entry at the root of a flow. */
export type Runnable = KitElement &
  Partial<Pick<FlowNode, 'run' | 'finished' | 'cancel'>> & {
    ranAt?: number;
    readonly runsInSequence?: boolean;
    /** Whether an event of the type that a run listens for is the one that it is waiting for. */
    acceptsEvent?(run: NodeRun, event: Event): boolean;
  };

export interface NodeRunState {
  readonly node: Runnable;
  readonly state: Value;
  readonly queue: readonly Runnable[];
  readonly branches: readonly NodeRunState[];
  readonly listening: string | null;
  readonly begun: boolean;
}

/** The nodes that run inside an element, in order. */
export function nodesIn(element: Element): Runnable[] {
  const nodes: Runnable[] = [];
  for (let child = element.firstElementChild; child; child = child.nextElementSibling) {
    if ((child as Runnable).runsInSequence) nodes.push(child as Runnable);
    // The stage already reports likely typos of built-in tags.
    else if (child.matches(':not(:defined)') && !nearMiss(child.localName, kitTags)) {
      recordOf(element)?.runtime?.problems.report(child, {
        text: 'there is no such node; a page can define it by extending FlowNode. Skipping it.',
      });
    }
  }
  return nodes;
}

/** One flow's execution of one node. A waiting flow is a tree of these, and all of their state is plain data. */
export class NodeRun<State = Record<string, Value>> extends Scope implements FlowContext<State> {
  declare readonly element: Runnable;
  readonly flow: Flow;
  state: Partial<State> = {};
  /** The child nodes that have yet to run. */
  queue: Runnable[] = [];
  /** The runs of the child nodes that are waiting. */
  branches: NodeRun[] = [];
  /** The type of event that the run is waiting for; null again once that has fired. */
  listening: string | null = null;
  #begun = false;
  #sleeping = false;

  constructor(flow: Flow, node: Runnable) {
    super(flow.flows.runtime, node, flow);
    this.flow = flow;
  }

  static load(flow: Flow, saved: NodeRunState): NodeRun {
    const run = new NodeRun(flow, saved.node);
    run.state = toValue(saved.state, true) as Record<string, Value>;
    run.queue = [...saved.queue];
    run.branches = saved.branches.map((branch) => NodeRun.load(flow, branch));
    run.#begun = saved.begun;
    if (saved.listening) run.listen(saved.listening);
    if (saved.begun) flow.flows.waits.add(run);
    return run;
  }

  get vars(): Vars {
    return varsIn(this);
  }

  get event(): Value {
    return this.flow.event;
  }

  get time(): number {
    return this.runtime.time;
  }

  get sceneElement(): Element | null {
    return ancestorOf(this.element, SceneElement);
  }

  evaluate(expression: string): Value | undefined {
    return this.valueIn(undefined, expression);
  }

  /** Resolves a `target`, which defaults to the enclosing scene element. Reports a problem if there is none. */
  target(reference: string | null, attribute = 'target'): Element | null {
    const found = reference ? this.find(reference) : this.sceneElement;
    if (found) return found;
    let text =
      'is missing, and there is no scene element around this tag to stand in for it; for the stage, write target="hybrid-stage".';
    if (reference === 'other') text = 'the event that started this flow has no other element.';
    else if (reference) text = describeMissing(this.element, reference);
    this.report(attribute, reference ?? undefined, text);
    return null;
  }

  /**
   * Lets the flow skip `finished` until step `tick`, an event that it listens for, or an announcement of one of
   * `topics`. This is only an optimization and is not saved, so an earlier call to `finished` must be harmless.
   */
  sleep(tick: number, topics: Iterable<unknown> = []): void {
    this.#sleeping = true;
    this.flow.wake = Math.min(this.flow.wake, tick);
    for (const topic of topics) this.flow.flows.waits.watch(topic, this.flow);
  }

  listen(type: string): void {
    this.listening = type;
    this.flow.flows.waits.listen(this as NodeRun, type);
  }

  /** Advances as far as possible in this step, and returns whether the node is done. A node that throws is skipped. */
  advance(): boolean {
    const { element: node, flow } = this;
    const self = this as NodeRun;
    const first = !this.#begun;
    if (first && flow.flows.shouldBreak?.(self)) return false;
    let done = true;
    this.#begun = true;
    this.#sleeping = false;
    try {
      if (first && flow.enter(node)) node.run?.(self);
      if (node.finished && !flow.ended) done = node.finished(self);
    } catch (error) {
      this.report(undefined, undefined, `failed: ${causeOf(error)}; skipping it.`);
    }
    if (flow.ended) return false;
    if (done) flow.flows.waits.delete(self);
    else if (first) flow.flows.waits.add(self);
    if (done || this.branches.length) return done;
    if (first) trace(this.runtime, node, 'waits');
    if (!this.#sleeping) flow.wake = 0;
    return false;
  }

  /** Runs the queue in order, and returns whether it has reached the end. */
  runQueue(): boolean {
    while (!this.flow.ended) {
      if (this.branches.length && !this.branches[0].advance()) return false;
      const next = this.queue.shift();
      this.branches = next ? [new NodeRun(this.flow, next)] : [];
      if (!next) return true;
    }
    return false;
  }

  /** Stops waiting, here and in every branch. */
  cancel(): void {
    for (const branch of this.branches.splice(0)) branch.cancel();
    this.flow.flows.waits.delete(this as NodeRun);
    try {
      if (this.#begun) this.element.cancel?.(this as NodeRun);
    } catch (error) {
      this.report(undefined, undefined, `failed: ${causeOf(error)}.`);
    }
  }

  save(): NodeRunState {
    return {
      node: this.element,
      state: savedState(this, this.state),
      queue: [...this.queue],
      branches: this.branches.map((branch) => branch.save()),
      listening: this.listening,
      begun: this.#begun,
    };
  }
}

export function savedState(scope: Scope, state: object): Value {
  const copy = toValue(state);
  if (copy === undefined) scope.runtime.reportUnsaved(scope.element, `flow.state must hold only ${PLAIN_DATA}`);
  return copy ?? {};
}

export function varsIn(scope: Scope): Vars {
  return varsOver(
    () => ({
      names: () => scope.names(),
      get: (name) => scope.lookUp(name),
      set: (name, value) => scope.write(name, value),
      delete: (name) => scope.write(name, null),
    }),
    scope.element,
  );
}
