import type { Runtime } from '../../core/runtime/runtime.js';
import { FlowNode } from '../../features/scripting/flow-node.js';
import { FlowSystem } from '../../features/scripting/runtime/flow-system.js';
import { nodesIn, type NodeRun } from '../../features/scripting/runtime/node-run.js';
import { Breakpoints } from './breakpoints.js';
import { MarkupBackend } from './markup-backend.js';

/** A turn queues its child nodes when it begins. This rebuilds the queue from the node after the current one. */
function requeue(run: NodeRun): void {
  const nodes = run.element.matches('flow-all, flow-any') ? [] : nodesIn(run.element);
  const at = nodes.indexOf(run.branches[0]?.element);
  if (at >= 0) run.queue = nodes.slice(at + 1);
  run.branches.forEach(requeue);
}

/** The flow editor's access to the running scripts. */
export class ScriptBackend extends MarkupBackend {
  readonly breakpoints: Breakpoints;
  /** The nodes at which this editor has a breakpoint. */
  readonly breakpointNodes = new Set<Element>();

  readonly #flows: FlowSystem;

  constructor(runtime: Runtime, signal: AbortSignal) {
    super(runtime);
    this.#flows = runtime.system(FlowSystem);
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
