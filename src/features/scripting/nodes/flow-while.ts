import { attribute } from '../../../core/attributes/attribute.js';
import { name } from '../../../core/attributes/parsers.js';
import { checkSyntax } from '../../../expressions/scope.js';
import { FlowNode } from '../flow-node.js';
import { nodesIn, type Turn } from '../runtime/node-run.js';

/**
 * Runs its children again and again while a test holds.
 *
 * @tag flow-while
 */
export class FlowWhile extends FlowNode<{ lapped: boolean }> {
  /** @internal */
  static override readonly block = true;

  /** An expression, tried before each round. */
  @attribute(name('an expression')) accessor test: string | null = null;

  /** @internal */
  override finished(turn: Turn<{ lapped: boolean }>): boolean {
    const { flow, state } = turn;
    for (let laps = 0; turn.runQueue(); laps++) {
      // Flows outlive their element, but out of the game nobody can stop a script, so its loops would never end.
      const over = !laps && state.lapped && 'fires' in flow.source && !this.member.wanted;
      if (over || !this.test || !turn.valueIn('test', this.test)) {
        if (flow.looping === this) flow.looping = null;
        return true;
      }
      if (laps) flow.looping ??= this;
      state.lapped = true;
      if (flow.enter(this)) turn.queue = nodesIn(this);
    }
    return false;
  }

  protected override check(): void {
    this.require('test', this.test, 'an expression');
    checkSyntax(this, 'test', this.test);
  }
}
