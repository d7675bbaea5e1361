import { FlowNode } from '../flow-node.js';
import { nodesIn, type NodeRun } from '../runtime/node-run.js';

/**
 * Runs its children in order, as one branch of a `<flow-all>` or a `<flow-any>`.
 *
 * @tag flow-steps
 */
export class FlowSteps extends FlowNode {
  /** @internal */
  static override readonly block = true;

  /** @internal */
  override run(run: NodeRun): void {
    run.queue = nodesIn(this);
  }

  /** @internal */
  override finished(run: NodeRun): boolean {
    return run.runQueue();
  }
}
