import type { Runtime } from '../../core/runtime.js';
import { FlowNode } from '../../flow/flow-node.js';
import { Flows } from '../../flow/flows.js';
import { nodesIn, type Turn } from '../../flow/turn.js';
import { Breakpoints } from './breakpoints.js';
import { MarkupBackend } from './markup-backend.js';

/** A turn lists the nodes inside it when it begins. This lists again those after the one that it waits at. */
function requeue(turn: Turn): void {
  const nodes = turn.element.matches('flow-all, flow-any') ? [] : nodesIn(turn.element);
  const at = nodes.indexOf(turn.branches[0]?.element);
  if (at >= 0) turn.queue = nodes.slice(at + 1);
  turn.branches.forEach(requeue);
}

/** What the flow editor knows of scripts. */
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

  /** Has the waiting flows go on through the script as it now is. */
  requeueFlows(): void {
    for (const flow of this.#flows.live.values()) requeue(flow.root);
  }

  isEntry(element: Element): boolean {
    return element instanceof FlowNode && element.fires !== undefined;
  }

  /** Whether it is a node that takes its turn in a flow. */
  isStep(element: Element): boolean {
    return element instanceof FlowNode && !element.fires;
  }

  /** Whether it is a step that runs the nodes inside it. */
  isBlock(element: Element): boolean {
    return element instanceof FlowNode && (element.constructor as typeof FlowNode).block;
  }
}
