import type { KitElement } from '../../core/elements/element.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import type { System } from '../../core/runtime/system.js';
import type { Expression } from '../../expressions/expression.js';
import { language, parseExpression } from '../../expressions/language.js';
import { Scope, checkSyntax } from '../../expressions/scope.js';
import { ExpressionError, type Value } from '../../expressions/value.js';
import { Variables } from '../../expressions/variables.js';

interface Panel {
  readonly open: boolean;
  readonly panel: Panel | null;
}

/** An element that shows the value of an expression. */
export interface HudBinding {
  readonly element: KitElement;
  readonly attribute: string;
  readonly text: string;
  /** The enclosing `<hud-panel>`. While it is closed, the expression is not evaluated. */
  readonly panel: Panel | null;
  /** Whether `show` must be called in every step and frame, because it depends on more than the value. */
  readonly always?: boolean;
  /**
   * Shows a value, or undefined if the expression has none. Returns true if the bindings inside have become visible.
   */
  show(value: Value | undefined): boolean;
}

interface Watch extends HudBinding {
  readonly scope: Scope;
  readonly expression: Expression;
  /** The number of enclosing panels. */
  readonly depth: number;
}

function isInClosedPanel(panel: Panel | null): boolean {
  return panel !== null && (!panel.open || isInClosedPanel(panel.panel));
}

/** Updates the HUD elements. An expression that reads only variables is evaluated only when one of them is written. */
export class Hud implements System {
  static readonly id = 'hud';
  readonly #runtime: Runtime;
  readonly #watches = new Map<Element, Watch>();
  /** Bindings that read the time, an element or a function, and so can change at any moment. */
  readonly #volatile = new Set<Watch>();
  readonly #byName = new Map<string, Set<Watch>>();
  /** Bindings in a closed panel. */
  readonly #hidden = new Set<Watch>();
  readonly #stale = new Set<Watch>();
  /** Bindings that were added before the expression language had loaded. */
  readonly #waiting = new Map<Element, HudBinding>();
  readonly #addWaiting = (): void => this.#waiting.forEach((binding) => this.add(binding));
  #stepped = false;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    runtime.system(Variables).listeners.add((name) => {
      for (const watch of this.#byName.get(name) ?? []) this.#stale.add(watch);
    });
  }

  /** Adds a binding, replacing the element's previous one. */
  add(binding: HudBinding): void {
    const { element, attribute, text } = binding;
    this.delete(element);
    if (!language.need(this.#runtime, this.#addWaiting)) return void this.#waiting.set(element, binding);
    checkSyntax(element, attribute, text);
    let depth = 0;
    for (let at = binding.panel; at; at = at.panel) depth++;
    const watch = { ...binding, depth, scope: new Scope(this.#runtime, element), expression: parseExpression(text) };
    this.#watches.set(element, watch);
    this.#stale.add(watch);
    if (watch.always || watch.expression.volatile) this.#volatile.add(watch);
    for (const name of watch.expression.names) this.#byName.set(name, (this.#byName.get(name) ?? new Set()).add(watch));
  }

  delete(element: Element): void {
    this.#waiting.delete(element);
    const watch = this.#watches.get(element);
    if (!watch) return;
    this.#watches.delete(element);
    for (const set of [this.#volatile, this.#hidden, this.#stale]) set.delete(watch);
    for (const name of watch.expression.names) {
      const watches = this.#byName.get(name);
      if (watches?.delete(watch) && !watches.size) this.#byName.delete(name);
    }
  }

  /** Shows an element's value again now. */
  update(element: Element): void {
    const watch = this.#watches.get(element);
    if (watch && this.#runtime.started) this.#update(watch);
  }

  start(): void {
    this.#refresh();
  }

  /** Runs after the scripts, so that a test or an external clock that never draws still sees what a player would. */
  flow(): void {
    this.#stepped = true;
    this.#refresh();
  }

  draw(): void {
    if (this.#runtime.started) this.#refresh(!this.#stepped || this.#runtime.stage.paused);
    this.#stepped = false;
  }

  load(): void {
    this.#stepped = false;
    for (const watch of this.#watches.values()) this.#stale.add(watch);
    this.#refresh();
  }

  #refresh(volatileToo = true): void {
    // A panel that closed and reopened during a rollback would take the focus, and be announced, a second time.
    if (this.#runtime.rollingBack) return;
    if (volatileToo) for (const watch of this.#volatile) this.#stale.add(watch);
    if (!this.#stale.size) return;
    // Update a panel before its contents, which may have no value once it has closed.
    const due = [...this.#stale].sort((a, b) => a.depth - b.depth);
    this.#stale.clear();
    for (const watch of due) this.#update(watch);
  }

  #update(watch: Watch): void {
    if (isInClosedPanel(watch.panel)) {
      this.#hidden.add(watch);
      return;
    }
    if (!watch.show(this.#valueOf(watch))) return;
    for (const inner of [...this.#hidden]) {
      if (!isInClosedPanel(inner.panel) && this.#hidden.delete(inner)) this.#update(inner);
    }
  }

  #valueOf(watch: Watch): Value | undefined {
    const { scope, attribute, text, expression } = watch;
    if (this.#runtime.tick) return scope.valueIn(attribute, text);
    try {
      return expression.evaluate(scope);
    } catch (error) {
      if (!(error instanceof ExpressionError)) throw error;
      // A `stage-start` listener or a <flow-start> may still set the variable, so try again in the first step.
      this.#stale.add(watch);
      return undefined;
    }
  }
}
