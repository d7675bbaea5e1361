import type { Runtime } from '../core/runtime.js';
import { FlowNode } from '../flow/flow-node.js';
import { Breakpoints } from './breakpoints.js';
import { MarkupProbe } from './markup-probe.js';

/** What the flow editor knows of scripts. */
export class ScriptProbe extends MarkupProbe {
  readonly breakpoints: Breakpoints;
  /** The nodes at which this editor has a breakpoint. */
  readonly marks = new Set<Element>();

  constructor(runtime: Runtime, signal: AbortSignal) {
    super(runtime);
    this.breakpoints = runtime.system(Breakpoints);
    this.breakpoints.add(this.marks, signal);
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
