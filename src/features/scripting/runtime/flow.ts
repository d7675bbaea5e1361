import type { KitElement } from '../../../core/elements/element.js';
import type { ScopeContext } from '../../../expressions/scope.js';
import type { Value } from '../../../expressions/value.js';
import type { FlowSystem } from './flow-system.js';
import { nodesIn, NodeRun, type Runnable, type NodeRunState } from './node-run.js';

/** How a flow began. */
export interface Origin {
  readonly id: number;
  /** The activator or entry whose children the flow runs. */
  readonly source: Runnable & { flowEnded?(flow: Flow): void };
  readonly owners: readonly Element[];
  readonly event: Value;
}

export interface FlowState extends Origin {
  readonly locals: ReadonlyMap<string, Value>;
  readonly root: NodeRunState;
}

/** One run through the children of an activator or an entry. */
export class Flow implements Origin, ScopeContext {
  readonly flows: FlowSystem;
  readonly id: number;
  readonly source: Origin['source'];
  readonly owners: readonly Element[];
  readonly event: Value;
  readonly locals: Map<string, Value>;
  readonly root: NodeRun;
  /** The first step in which the flow needs to be advanced. */
  wake = 0;
  /** The `Waits` topics that wake the flow. */
  readonly topics = new Set<unknown>();
  ended = false;
  /** The outermost loop that has repeated in this step without waiting. */
  looping: KitElement | null = null;
  #nodes = 0;

  constructor(flows: FlowSystem, from: Origin | FlowState) {
    this.flows = flows;
    this.id = from.id;
    this.source = from.source;
    this.owners = from.owners;
    this.event = from.event;
    this.locals = new Map('locals' in from ? from.locals : []);
    this.root = 'root' in from ? NodeRun.load(this, from.root) : new NodeRun(this, this.source);
    if (!('root' in from)) this.root.queue = nodesIn(this.source);
  }

  advance(): void {
    this.wake = Infinity;
    this.looping = null;
    this.#nodes = 0;
    if (this.root.runQueue()) this.end();
  }

  /** Counts a node against the flow limit, and returns whether it may run. */
  enter(node: Runnable): boolean {
    const { runtime } = this.flows;
    node.ranAt = runtime.tick;
    // The limit is per flow, so that an endless loop does not starve other flows.
    const { flowLimit } = runtime.stage;
    if (++this.#nodes <= flowLimit) return !this.ended;
    const advice = this.looping ? 'it looks like an endless loop, so put a <flow-wait> in it' : 'add a <flow-wait>';
    runtime.problems.report(this.looping ?? this.source, {
      text: `more than ${flowLimit} nodes ran in one step; ${advice}. Ending this flow.`,
    });
    this.end();
    return false;
  }

  end(): void {
    if (this.ended) return;
    this.ended = true;
    this.root.cancel();
    this.flows.remove(this);
    this.source.flowEnded?.(this);
  }

  save(): FlowState {
    const { id, source, owners, event } = this;
    return { id, source, owners, event, locals: new Map(this.locals), root: this.root.save() };
  }
}
