import { attribute } from '../../../core/attributes/attribute.js';
import { text } from '../../../core/attributes/parsers.js';
import { checkSyntax } from '../../../expressions/scope.js';
import { toText } from '../../../expressions/value.js';
import { FlowNode } from '../flow-node.js';
import type { NodeRun } from '../runtime/node-run.js';

/**
 * Writes a line to the console.
 *
 * @tag flow-log
 */
export class FlowLog extends FlowNode {
  /** The text, which may contain `{expression}`. */
  @attribute(text()) accessor message = '';

  /** @internal */
  override run(run: NodeRun): void {
    const message = run.valueIn('message', this.message, 'text');
    if (message !== undefined && !this.runtime.alreadyShown(toText(message))) console.log(toText(message));
  }

  protected override check(): void {
    checkSyntax(this, 'message', this.message, 'text');
  }
}
