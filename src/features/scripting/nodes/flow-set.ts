import { attribute } from '../../../core/attributes/attribute.js';
import { boolean, name } from '../../../core/attributes/parsers.js';
import { checkSyntax, variableName } from '../../../expressions/scope.js';
import { FlowNode } from '../flow-node.js';
import type { NodeRun } from '../runtime/node-run.js';

/**
 * Sets the nearest variable with the given name. An undeclared variable is created on the stage.
 *
 * @tag flow-set
 */
export class FlowSet extends FlowNode {
  /** The variable's name. */
  @attribute(variableName()) accessor name: string | null = null;

  /** An expression. Text goes in quotes. */
  @attribute(name('an expression')) accessor value: string | null = null;

  /** Makes the variable local to this flow. */
  @attribute(boolean()) accessor local = false;

  /** @internal */
  override run(run: NodeRun): void {
    if (!this.name || !this.value) return;
    const value = run.valueIn('value', this.value);
    if (value !== undefined) run.write(this.name, value, this.local);
  }

  protected override check(): void {
    this.require('name', this.name, 'the name of a variable');
    this.require('value', this.value, 'an expression');
    checkSyntax(this, 'value', this.value);
  }
}
