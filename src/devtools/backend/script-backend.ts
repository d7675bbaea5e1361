import type { Runtime } from '../../core/runtime/runtime.js';
import { FlowNode } from '../../features/scripting/flow-node.js';
import { Breakpoints } from './breakpoints.js';
import { MarkupBackend } from './markup-backend.js';

/** The flow editor's access to the running scripts. */
export class ScriptBackend extends MarkupBackend {
  readonly breakpoints: Breakpoints;
  /** The nodes at which this editor has a breakpoint. */
  readonly breakpointNodes = new Set<Element>();

  constructor(runtime: Runtime, signal: AbortSignal) {
    super(runtime);
    this.breakpoints = runtime.system(Breakpoints);
    this.breakpoints.add(this.breakpointNodes, signal);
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
