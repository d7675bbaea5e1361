import { FlowNode } from '../flow-node.js';
import { NodeRun, nodesIn } from '../runtime/node-run.js';

/**
 * Runs its children in parallel, and waits for all of them.
 *
 * @tag flow-all
 */
export class FlowAll extends FlowNode {
  /** @internal */
  static override readonly block = true;

  /** @internal */
  override run(run: NodeRun): void {
    run.branches = nodesIn(this).map((node) => new NodeRun(run.flow, node));
  }

  /** @internal */
  override finished(run: NodeRun): boolean {
    for (const branch of [...run.branches]) {
      if (!run.flow.ended && branch.advance()) run.branches.splice(run.branches.indexOf(branch), 1);
    }
    return !run.branches.length;
  }
}
