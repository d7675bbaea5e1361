import { attribute } from '../../../core/attributes/attribute.js';
import { name } from '../../../core/attributes/parsers.js';
import { reference } from '../../../core/elements/references.js';
import { checkSyntax } from '../../../expressions/scope.js';
import { FlowNode } from '../flow-node.js';
import type { NodeRun } from '../runtime/node-run.js';
import { scriptOf } from '../runtime/script.js';

/**
 * Sends a bubbling DOM event, for the page's script or for any tag with `event`.
 *
 * @tag flow-emit
 */
export class FlowEmit extends FlowNode {
  /** The event's type. */
  @attribute(name()) accessor type: string | null = null;

  /** An expression, whose value is the event's `detail`. */
  @attribute(name('an expression')) accessor detail: string | null = null;

  /** The event's target. By default the scene element around it, else its script, else the stage. */
  @attribute(reference()) accessor target: string | null = null;

  /** @internal */
  override run(run: NodeRun): void {
    const { stage } = run.runtime;
    const nearest = this.isConnected ? (run.sceneElement ?? scriptOf(this)) : null;
    const target = this.target ? run.target(this.target) : (nearest ?? stage);
    const detail = this.detail ? run.valueIn('detail', this.detail) : null;
    if (!this.type || detail === undefined) return;
    target?.dispatchEvent(new CustomEvent(this.type, { detail, bubbles: true, composed: true }));
  }

  protected override check(): void {
    this.require('type', this.type, 'the type of the event');
    checkSyntax(this, 'detail', this.detail);
  }
}
