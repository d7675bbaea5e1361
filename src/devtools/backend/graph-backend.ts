import { declarationsOf } from '../../core/attributes/attribute.js';
import { formatValue, type Problem } from '../../core/diagnostics/problems.js';
import { recordOf } from '../../core/elements/element-record.js';
import { resolve } from '../../core/elements/references.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import { Expression, type ExpressionKind } from '../../expressions/expression.js';
import { toText } from '../../expressions/value.js';
import { Variables, ownersOf } from '../../expressions/variables.js';
import { FlowNode } from '../../features/scripting/flow-node.js';
import { FlowSystem } from '../../features/scripting/runtime/flow-system.js';
import type { FlowView } from '../flow-graph/flow-view.js';
import { importEditor } from '../parts.js';

const IGNORED_ATTRIBUTES = /^(id|class|style|slot|title|disabled|aria-.*)$/;

/** The graph view's access to the engine. Nothing here affects the simulation. */
export class GraphBackend {
  readonly #runtime: Runtime;
  readonly #signal: AbortSignal;
  readonly #firedAt = new WeakMap<Element, number>();

  constructor(runtime: Runtime, signal: AbortSignal) {
    this.#runtime = runtime;
    this.#signal = signal;
    const record = (event: Event): unknown => this.#firedAt.set(event.composedPath()[0] as Element, runtime.tick);
    runtime.stage.addEventListener('activate', record, { capture: true, signal });
  }

  get tick(): number {
    return this.#runtime.tick;
  }

  get rate(): number {
    return this.#runtime.stage.rate;
  }

  get problems(): readonly Problem[] {
    return this.#runtime.problems.list;
  }

  /** Loads the editor, and wraps the view in it. */
  async loadEditor(view: FlowView): Promise<void> {
    const [{ mountEditor }, { ScriptBackend }] = await Promise.all([importEditor(), import('./script-backend.js')]);
    const signal = this.#signal;
    if (!signal.aborted) await mountEditor(view, new ScriptBackend(this.#runtime, signal), signal);
  }

  find(from: Element, reference: string): Element | null {
    return resolve(from, reference);
  }

  isNode(element: Element): element is FlowNode {
    return element instanceof FlowNode;
  }

  isActive(element: Element): boolean {
    return recordOf(element)?.active ?? false;
  }

  isWaitingAt(element: Element): boolean {
    const record = recordOf(element);
    return record !== undefined && this.#runtime.existing(FlowSystem)?.waits.isWaitingAt(record.element) === true;
  }

  /** The tick at which a node last ran or an activator last fired, or -1. */
  ranAt(element: Element): number {
    return element instanceof FlowNode ? element.ranAt : (this.#firedAt.get(element) ?? -1);
  }

  /** Clears the record of when an element last ran, after a restart or a restore. */
  clearRanAt(element: Element): void {
    if (element instanceof FlowNode) element.ranAt = -1;
    else this.#firedAt.delete(element);
  }

  /** An element's attributes as text. Declared attributes have their live values, and defaults are omitted. */
  attributesOf(element: Element): Map<string, string> {
    const settings = new Map([...element.attributes].map(({ name, value }) => [name, value]));
    for (const { name, property, initial } of declarationsOf(element.constructor).values()) {
      const value: unknown = Reflect.get(element, property);
      if (value === initial) settings.delete(name);
      else settings.set(name, value === true ? '' : formatValue(value));
    }
    return new Map([...settings].filter(([name]) => !IGNORED_ATTRIBUTES.test(name)));
  }

  namesIn(text: string, kind: ExpressionKind): Iterable<string> {
    return Expression.of(text, kind).names;
  }

  /** The script, prefab copy or stage that owns the variable `name`, as seen from `element`. */
  ownerOf(element: Element, name: string): Element {
    return this.#runtime.system(Variables).ownerOf(name, ownersOf(element));
  }

  /** A variable's value as text, or undefined if it is not set. */
  variableText(owner: Element, name: string): string | undefined {
    const value = this.#runtime.system(Variables).get(owner, name);
    if (value === undefined) return undefined;
    return typeof value === 'string' || value === null ? JSON.stringify(value) : toText(value);
  }
}
