import { attribute } from '../../../core/attributes/attribute.js';
import { boolean, name, text } from '../../../core/attributes/parsers.js';
import { commandOf, runCommand } from '../../../core/elements/commands.js';
import { recordOf } from '../../../core/elements/element-record.js';
import { reference } from '../../../core/elements/references.js';
import { checkSyntax } from '../../../expressions/scope.js';
import { isList } from '../../../expressions/value.js';
import { FlowNode } from '../flow-node.js';
import type { NodeRun } from '../runtime/node-run.js';
import { TREE_CHANGED } from '../runtime/waits.js';

interface State {
  target: Element;
}

/**
 * Calls one of an element's commands.
 *
 * @tag flow-do
 */
export class FlowDo extends FlowNode<State> {
  /** The element to command; `other` is the one that triggered the flow. By default, the enclosing scene element. */
  @attribute(reference()) accessor target: string | null = null;

  /** The command, such as `break` or `look-at`. */
  @attribute(name()) accessor action: string | null = null;

  /** The command's arguments, as comma-separated expressions. */
  @attribute(text()) accessor args = '';

  /** For a command that takes time, waits until it has ended or its element is disabled or removed. */
  @attribute(boolean()) accessor wait = false;

  /** @internal */
  override run(run: NodeRun<State>): void {
    const { action } = this;
    const target = action && run.target(this.target);
    const args = target && run.valueIn('args', this.args, 'list');
    if (!action || !target || !isList(args)) return;
    const until = this.wait && commandOf(target, action)?.until;
    if (until) {
      // Listen first, because the command may end before it returns.
      run.state.target = target;
      run.listen(until);
    }
    const error = runCommand(target, action, args);
    if (error) run.report('action', action, error);
  }

  /** @internal */
  override finished(run: NodeRun<State>): boolean {
    if (!run.listening) return true;
    run.sleep(Infinity, [TREE_CHANGED]);
    return !recordOf(run.state.target)?.wanted;
  }

  /** @internal */
  acceptsEvent(run: NodeRun<State>, event: Event): boolean {
    return event.composedPath()[0] === run.state.target;
  }

  protected override check(): void {
    this.require('action', this.action, 'the name of a command');
    checkSyntax(this, 'args', this.args, 'list');
  }
}
