import { name as anyName, parser, type Parser } from '../core/attributes/parsers.js';
import { didYouMean } from '../core/diagnostics/suggest.js';
import type { KitElement } from '../core/elements/element.js';
import { resolve } from '../core/elements/references.js';
import type { Runtime } from '../core/runtime/runtime.js';
import { otherOf } from './event-data.js';
import type { ExpressionKind, Environment } from './expression.js';
import type { CallContext } from './functions.js';
import { language, parseExpression } from './language.js';
import { ExpressionError, type Value } from './value.js';
import { Variables, ownersOf } from './variables.js';

/** What an expression can access besides the stage. Each flow has its own, which survives its element's removal. */
export interface ScopeContext {
  /** The scripts and prefab copies around it, nearest first. */
  readonly owners: readonly Element[];
  readonly event: Value;
  readonly locals: Map<string, Value>;
}

export function scopeContextOf(element: Element, event: Value = null): ScopeContext {
  return { owners: ownersOf(element), event, locals: new Map() };
}

const NAME = /^[\p{L}_$][\p{L}\p{M}\p{N}_$]*$/u;
const RESERVED = ['time', 'event', 'true', 'false', 'null', 'this'];

/** Parses a name that is a valid identifier in an expression. */
export function variableName(): Parser<string | null> {
  return parser(`a name of letters, digits and _, like "doorsOpen", other than ${RESERVED.join(', ')}`, (input) => {
    const text = anyName().parse(input);
    return !text || (NAME.test(text) && !RESERVED.includes(text)) ? text : undefined;
  });
}

/** Loads the language, and reports a syntax error without waiting for the expression's first use. */
export function checkSyntax(
  element: KitElement,
  attribute: string,
  text: string | null,
  kind: ExpressionKind = 'value',
): void {
  if (text === null) return;
  const check = (): void => {
    const { error } = parseExpression(text, kind);
    if (error) element.elementRecord.report({ attribute, value: text, text: `${error.message}.` });
  };
  if (language.need(element.runtime, check)) check();
}

/** Evaluates expressions for one element, and reports errors on that element. */
export class Scope implements Environment, CallContext {
  readonly runtime: Runtime;
  readonly element: KitElement;
  readonly #context: ScopeContext;

  constructor(runtime: Runtime, element: KitElement, context = scopeContextOf(element)) {
    this.runtime = runtime;
    this.element = element;
    this.#context = context;
  }

  /** Evaluates an attribute's text. On an error, reports a problem and returns undefined. */
  valueIn(attribute: string | undefined, text: string, kind: ExpressionKind = 'value'): Value | undefined {
    try {
      return parseExpression(text, kind).evaluate(this);
    } catch (error) {
      if (!(error instanceof ExpressionError)) throw error;
      this.report(attribute, text, attribute ? `${error.message}.` : `in "${text}", ${error.message}.`);
      return undefined;
    }
  }

  /** Works also when the element has left the stage. */
  report(attribute: string | undefined, value: unknown, text: string): void {
    this.runtime.problems.report(this.element, { attribute, value, text });
  }

  lookUp(name: string): Value | undefined {
    const local = this.#context.locals.get(name);
    if (local !== undefined) return local;
    const variables = this.runtime.system(Variables);
    return variables.get(variables.ownerOf(name, this.#context.owners), name);
  }

  read(name: string): Value {
    if (name === 'time') return this.runtime.time;
    if (name === 'event') return this.#context.event;
    const value = this.lookUp(name);
    if (value !== undefined) return value;
    const hint = didYouMean(name, this.names());
    throw new ExpressionError(
      `there is no variable "${name}"${hint}; declare it with <flow-var>, or put text in quotes`,
    );
  }

  write(name: string, value: Value, local = false): void {
    const { locals, owners } = this.#context;
    const variables = this.runtime.system(Variables);
    if (local || locals.has(name)) {
      locals.set(name, value);
      variables.announce(name);
    } else variables.set(variables.ownerOf(name, owners), name, value);
  }

  /** The names of all variables in scope. */
  names(): string[] {
    const variables = this.runtime.system(Variables);
    const shared = [...this.#context.owners, this.runtime.stage].flatMap((owner) => variables.namesOf(owner));
    return [...new Set([...this.#context.locals.keys(), ...shared])];
  }

  call(name: string, args: Value[]): Value {
    return language.loaded.callFunction(name, args, this);
  }

  /** Resolves a reference. `other` is the element that triggered the flow. */
  find(reference: string): Element | null {
    const { element, runtime } = this;
    if (reference === 'other') return otherOf(this.#context.event);
    return resolve(element, reference) ?? (element.isConnected ? null : resolve(runtime.stage, reference));
  }

  random(): number {
    return this.runtime.randomFor(this.element).next();
  }
}
