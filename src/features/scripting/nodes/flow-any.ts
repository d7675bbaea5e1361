import { FlowNode } from '../flow-node.js';
import { Turn, nodesIn } from '../runtime/node-run.js';

/**
 * A race: runs its children side by side until one has ended, and cancels the others. In a tie, the first wins.
 *
 * @tag flow-any
 */
export class FlowAny extends FlowNode {
  /** @internal */
  static override readonly block = true;

  /** @internal */
  override run(turn: Turn): void {
    turn.branches = nodesIn(this).map((node) => new Turn(turn.flow, node));
  }

  /** @internal */
  override finished(turn: Turn): boolean {
    const winner = [...turn.branches].find((branch) => !turn.flow.ended && branch.advance());
    if (winner) for (const branch of turn.branches.splice(0)) if (branch !== winner) branch.cancel();
    return !turn.branches.length;
  }
}
