import { FlowNode } from '../flow-node.js';
import { Turn, nodesIn } from '../runtime/node-run.js';

/**
 * Runs its children side by side, and waits for all of them.
 *
 * @tag flow-all
 */
export class FlowAll extends FlowNode {
  /** @internal */
  static override readonly block = true;

  /** @internal */
  override run(turn: Turn): void {
    turn.branches = nodesIn(this).map((node) => new Turn(turn.flow, node));
  }

  /** @internal */
  override finished(turn: Turn): boolean {
    for (const branch of [...turn.branches]) {
      if (!turn.flow.ended && branch.advance()) turn.branches.splice(turn.branches.indexOf(branch), 1);
    }
    return !turn.branches.length;
  }
}
