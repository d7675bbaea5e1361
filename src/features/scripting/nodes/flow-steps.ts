import { FlowNode } from '../flow-node.js';
import { nodesIn, type Turn } from '../runtime/node-run.js';

/**
 * Runs its children in order, as one branch of a `<flow-all>` or a `<flow-any>`.
 *
 * @tag flow-steps
 */
export class FlowSteps extends FlowNode {
  /** @internal */
  static override readonly block = true;

  /** @internal */
  override run(turn: Turn): void {
    turn.queue = nodesIn(this);
  }

  /** @internal */
  override finished(turn: Turn): boolean {
    return turn.runQueue();
  }
}
