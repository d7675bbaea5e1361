import { attribute } from '../../../core/attributes/attribute.js';
import { name } from '../../../core/attributes/parsers.js';
import { checkSyntax } from '../../../expressions/scope.js';
import { FlowSteps } from './flow-steps.js';

/**
 * Runs its children when the `<flow-if>` before it did not.
 *
 * @tag flow-else
 */
export class FlowElse extends FlowSteps {
  /** An expression that must also be true. If it is not, the next `<flow-else>` is tried. */
  @attribute(name('an expression')) accessor test: string | null = null;

  /**
   * Its `<flow-if>` runs it.
   * @internal
   */
  override get runsInSequence(): boolean {
    return false;
  }

  protected override check(): void {
    checkSyntax(this, 'test', this.test);
    if (this.matches(':is(flow-if, flow-else) + *, flow-if > *')) return;
    this.elementRecord.report({ text: 'must come right after a <flow-if> or another <flow-else>; ignoring it.' });
  }
}
