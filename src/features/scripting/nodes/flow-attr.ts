import { attribute, declarationsOf, kebabCase } from '../../../core/attributes/attribute.js';
import { name, text } from '../../../core/attributes/parsers.js';
import { tagOf } from '../../../core/diagnostics/problems.js';
import { didYouMean } from '../../../core/diagnostics/suggest.js';
import { reference } from '../../../core/elements/references.js';
import { unsafeReason } from '../../../core/elements/unsafe-markup.js';
import { checkSyntax } from '../../../expressions/scope.js';
import { toText, type Value } from '../../../expressions/value.js';
import { FlowNode } from '../flow-node.js';
import { HtmlEdits, isPlainAttribute } from '../runtime/html-edits.js';
import type { NodeRun } from '../runtime/node-run.js';

/**
 * Writes a kit tag's live property, a material's `data-*`, or an attribute of other HTML. A restart undoes them.
 *
 * @tag flow-attr
 */
export class FlowAttr extends FlowNode {
  /** The element to change; `other` is the one that triggered the flow. By default, the enclosing scene element. */
  @attribute(reference()) accessor target: string | null = null;

  /** The attribute to write. */
  @attribute(name()) accessor name: string | null = null;

  /** The text to write, which may contain `{expression}`. On other HTML, `false` removes the attribute. */
  @attribute(text()) accessor value = '';

  /** @internal */
  override run(run: NodeRun): void {
    const target = this.name && run.target(this.target);
    const value = target ? run.valueIn('value', this.value, 'text') : undefined;
    if (!this.name || !target || value === undefined) return;
    const error = isPlainAttribute(target, this.name)
      ? writeHtml(run, target, this.name, value)
      : writeProperty(target, this.name, value);
    if (error) run.report('name', this.name, error);
  }

  protected override check(): void {
    this.require('name', this.name, 'the attribute to write');
    checkSyntax(this, 'value', this.value, 'text');
  }
}

function writeProperty(target: Element, name: string, value: Value): string | undefined {
  const known = declarationsOf(target.constructor);
  const declaration = known.get(kebabCase(name)) ?? known.get(name.toLowerCase());
  if (!declaration) return `${tagOf(target)} has no such attribute${didYouMean(name, known.keys())}.`;
  Reflect.set(target, declaration.property, value);
  return undefined;
}

function writeHtml(run: NodeRun, target: Element, name: string, value: Value): string | undefined {
  const written = toText(value);
  const reason = unsafeReason(target, name, written);
  if (reason) return `a flow may not write that, since ${reason}.`;
  const removes = value === null || written.trim().toLowerCase() === 'false';
  run.runtime.system(HtmlEdits).set(target, name, removes ? null : written);
  return undefined;
}
