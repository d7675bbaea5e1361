import { attribute } from '../../../core/attributes/attribute.js';
import { name } from '../../../core/attributes/parsers.js';
import { Scope, checkSyntax } from '../../../expressions/scope.js';
import { nodesIn, type NodeRun } from '../runtime/node-run.js';
import { FlowElse } from './flow-else.js';
import { FlowSteps } from './flow-steps.js';

/**
 * Runs its children if a test is true, and otherwise those of a `<flow-else>` after it.
 *
 * @tag flow-if
 */
export class FlowIf extends FlowSteps {
  /** An expression. If it cannot be evaluated, no branch runs. */
  @attribute(name('an expression')) accessor test: string | null = null;

  /** @internal */
  override run(run: NodeRun): void {
    let passed = this.test ? run.valueIn('test', this.test) : undefined;
    if (passed) run.queue = nodesIn(this);
    for (const branch of this.alternatives) {
      if (passed || passed === undefined) return;
      passed = !branch.test || new Scope(run.runtime, branch, run.flow).valueIn('test', branch.test);
      if (passed) run.queue = [branch];
    }
  }

  protected override check(): void {
    this.require('test', this.test, 'an expression');
    checkSyntax(this, 'test', this.test);
  }

  /**
   * The `<flow-else>` branches. One that is written inside this element counts too, unless it follows an inner
   * `<flow-if>`.
   * @internal
   */
  get alternatives(): FlowElse[] {
    const found: FlowElse[] = [];
    let afterIf = false;
    for (const child of this.children) {
      if (!(child instanceof FlowElse)) afterIf = child instanceof FlowIf;
      else if (!afterIf) found.push(child);
    }
    for (let next = this.nextElementSibling; next instanceof FlowElse; next = next.nextElementSibling) found.push(next);
    return found.filter(({ disabled }) => !disabled);
  }
}
