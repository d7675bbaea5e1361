import { attribute } from '../../../core/attributes/attribute.js';
import { name } from '../../../core/attributes/parsers.js';
import { checkSyntax } from '../../../expressions/scope.js';
import { FlowNode } from '../flow-node.js';
import { nodesIn, type NodeRun } from '../runtime/node-run.js';

/**
 * Repeats its children while a test is true.
 *
 * @tag flow-while
 */
export class FlowWhile extends FlowNode<{ lapped: boolean }> {
  /** @internal */
  static override readonly block = true;

  /** An expression, evaluated before each iteration. */
  @attribute(name('an expression')) accessor test: string | null = null;

  /** @internal */
  override finished(run: NodeRun<{ lapped: boolean }>): boolean {
    const { flow, state } = run;
    for (let iterations = 0; run.runQueue(); iterations++) {
      // Flows outlive their element, but an inactive script cannot be stopped, so its loops must end here.
      const over = !iterations && state.lapped && 'fires' in flow.source && !this.elementRecord.wanted;
      if (over || !this.test || !run.valueIn('test', this.test)) {
        if (flow.looping === this) flow.looping = null;
        return true;
      }
      if (iterations) flow.looping ??= this;
      state.lapped = true;
      if (flow.enter(this)) run.queue = nodesIn(this);
    }
    return false;
  }

  protected override check(): void {
    this.require('test', this.test, 'an expression');
    checkSyntax(this, 'test', this.test);
  }
}
