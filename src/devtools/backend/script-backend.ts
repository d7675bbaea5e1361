import type { Runtime } from '../../core/runtime/runtime.js';
import { FlowNode } from '../../features/scripting/flow-node.js';
import { Flows } from '../../features/scripting/runtime/flow-system.js';
import { nodesIn, type Turn } from '../../features/scripting/runtime/node-run.js';
import { Breakpoints } from './breakpoints.js';
import { MarkupBackend } from './markup-backend.js';

/** A turn queues its child nodes when it begins. This rebuilds the queue from the node after the current one. */
function requeue(turn: Turn): void {
  const nodes = turn.element.matches('flow-all, flow-any') ? [] : nodesIn(turn.element);
  const at = nodes.indexOf(turn.branches[0]?.element);
  if (at >= 0) turn.queue = nodes.slice(at + 1);
  turn.branches.forEach(requeue);
}

/** The flow editor's access to the running scripts. */
export class ScriptBackend extends MarkupBackend {
  readonly breakpoints: Breakpoints;
  /** The nodes at which this editor has a breakpoint. */
  readonly breakpointNodes = new Set<Element>();

  readonly #flows: Flows;

  constructor(runtime: Runtime, signal: AbortSignal) {
    super(runtime);
    this.#flows = runtime.system(Flows);
    this.breakpoints = runtime.system(Breakpoints);
    this.breakpoints.add(this.breakpointNodes, signal);
  }

  /** Makes waiting flows continue through the edited script. */
  requeueFlows(): void {
    for (const flow of this.#flows.live.values()) requeue(flow.root);
  }

  isEntry(element: Element): boolean {
    return element instanceof FlowNode && element.fires !== undefined;
  }

  /** Whether an element is a node that runs in sequence, rather than an entry. */
  isStep(element: Element): boolean {
    return element instanceof FlowNode && !element.fires;
  }

  /** Whether an element is a step that runs its child nodes. */
  isBlock(element: Element): boolean {
    return element instanceof FlowNode && (element.constructor as typeof FlowNode).block;
  }
}
