import { vector } from '../core/attributes/parsers.js';
import { causeOf } from '../core/diagnostics/problems.js';
import { didYouMean } from '../core/diagnostics/suggest.js';
import { recordOf } from '../core/elements/element-record.js';
import { reference } from '../core/elements/references.js';
import { parentOf } from '../core/elements/tree.js';
import type { Runtime } from '../core/runtime/runtime.js';
import { distance, type Vector } from '../math/vector.js';
import { functionsOf, type StageFunctions } from './page-functions.js';
import { partOf } from './parts.js';
import { describe, ExpressionError, PLAIN_DATA, toNumber, toText, toValue, type Value } from './value.js';

export type { StageFunctions };

declare module '../core/runtime/runtime.js' {
  interface Stage {
    nearest(selector: string, point: Vector, radius?: number): Element | null;
  }
}

/** The context in which a built-in function is called. */
export interface CallContext {
  readonly runtime: Runtime;
  /** The element whose expression it is. */
  readonly element: Element;
  find(reference: string): Element | null;
  random(): number;
}

type BuiltIn = readonly [
  usage: string,
  minArgs: number,
  maxArgs: number,
  apply: (args: Value[], context: CallContext) => Value,
];

function selectorIn(value: Value): string {
  const text = typeof value === 'string' ? reference().parse(value) : null;
  if (!text) throw new ExpressionError(`expected an id or a CSS selector, not ${describe(value)}`);
  return text;
}

function elementIn(value: Value, context: CallContext): Element {
  const found = value instanceof Element ? value : context.find(selectorIn(value));
  if (!found) throw new ExpressionError(`no element has the id or matches the selector "${toText(value)}"`);
  return found;
}

function pointIn(value: Value, context: CallContext): Vector {
  return vector().parse(value) ?? (partOf(elementIn(value, context), 'worldPosition') as Value & Vector);
}

/** Escapes a plain name that may be invalid in CSS, such as `#1st`. */
function asSelector(text: string): string {
  return text.replace(/(?<=^#?)[\p{L}\p{M}\p{N}_-]+$/u, (name) => CSS.escape(name));
}

function count([selector]: Value[], { runtime }: CallContext): number {
  const text = selectorIn(selector);
  let total = 0;
  for (const element of runtime.stage.querySelectorAll(asSelector(text))) {
    if (recordOf(element)?.wanted !== false && (element as { broken?: unknown }).broken !== true) total++;
  }
  return total;
}

/** Measures from a point, from an element, or from the nearest element around the expression that has a place. */
function nearest([selector, from = null, radius = null]: Value[], context: CallContext): Element | null {
  let origin = from === null ? context.element : (vector().parse(from) ?? elementIn(from, context));
  while (origin instanceof Element && !('worldPosition' in origin)) {
    const parent = from === null && parentOf(origin);
    if (!parent)
      throw new ExpressionError(
        "nearest() needs a point or a scene element to measure from, as in nearest('.bot', '#hero')",
      );
    origin = parent;
  }
  const reach = radius === null ? Infinity : toNumber(radius, 'nearest()');
  return context.runtime.stage.nearest(selectorIn(selector), origin as Vector, reach);
}

function random(args: Value[], context: CallContext): number {
  const bounds = args.map((bound) => toNumber(bound, 'random()'));
  const [low, high] = bounds.length === 2 ? bounds : [0, bounds.at(0) ?? 1];
  return low + (high - low) * context.random();
}

function numeric(name: string, maxArgs: number, apply: (...numbers: number[]) => number): [string, BuiltIn] {
  const usage = `${name}(${maxArgs > 1 ? 'a, b, …' : 'x'})`;
  return [name, [usage, 1, maxArgs, (args) => apply(...args.map((value) => toNumber(value, `${name}()`)))]];
}

export const BUILT_IN = new Map<string, BuiltIn>([
  numeric('min', Infinity, Math.min),
  numeric('max', Infinity, Math.max),
  numeric('abs', 1, Math.abs),
  numeric('floor', 1, Math.floor),
  numeric('ceil', 1, Math.ceil),
  numeric('round', 1, Math.round),
  ['random', ['random(), random(high) or random(low, high)', 0, 2, random]],
  ['count', ["count('.bot')", 1, 1, count]],
  ['nearest', ["nearest('.bot', '#hero', 10)", 1, 3, nearest]],
  ['distance', ["distance('#a', '#b')", 2, 2, ([a, b], at) => distance(pointIn(a, at), pointIn(b, at))]],
  [
    'get',
    [
      "get('#hero', 'position.y')",
      2,
      2,
      ([element, path], at) => toText(path).split('.').reduce<Value>(partOf, elementIn(element, at)),
    ],
  ],
]);

function callOwn(name: string, own: StageFunctions[string], args: Value[]): Value {
  let result: Value | undefined;
  try {
    result = toValue(own(...(args as never[])));
  } catch (error) {
    throw new ExpressionError(`${name}() failed: ${causeOf(error)}`, { cause: error });
  }
  if (result === undefined) throw new ExpressionError(`${name}() must return ${PLAIN_DATA}`);
  return result;
}

/** Calls a function by name. The page's functions take priority, so that a new built-in one never changes a page. */
export function callFunction(name: string, args: Value[], context: CallContext): Value {
  const functions = functionsOf(context.runtime);
  if (Object.hasOwn(functions, name)) return callOwn(name, functions[name], args);
  const builtIn = BUILT_IN.get(name);
  if (!builtIn) {
    const hint = didYouMean(name, [...Object.keys(functions), ...BUILT_IN.keys()]);
    throw new ExpressionError(`there is no function "${name}"${hint}; a page can add it to stage.functions`);
  }
  const [usage, minArgs, maxArgs, apply] = builtIn;
  if (args.length < minArgs || args.length > maxArgs) throw new ExpressionError(`expected ${usage}`);
  return apply(args, context);
}
