import { FlowNode } from '../flow-node.js';
import { NodeRun, nodesIn } from '../runtime/node-run.js';

/**
 * A race: runs its children in parallel until one has ended, and cancels the others. In a tie, the first wins.
 *
 * @tag flow-any
 */
export class FlowAny extends FlowNode {
  /** @internal */
  static override readonly block = true;

  /** @internal */
  override run(run: NodeRun): void {
    run.branches = nodesIn(this).map((node) => new NodeRun(run.flow, node));
  }

  /** @internal */
  override finished(run: NodeRun): boolean {
    const winner = [...run.branches].find((branch) => !run.flow.ended && branch.advance());
    if (winner) for (const branch of run.branches.splice(0)) if (branch !== winner) branch.cancel();
    return !run.branches.length;
  }
}
