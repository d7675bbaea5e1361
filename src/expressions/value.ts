import { eitherOf, hasAmbiguousComma, readNumbers, respellings } from '../core/attributes/numbers.js';
import { tagOf } from '../core/diagnostics/problems.js';

/** The value of a variable or an expression: plain data, which may include element references. */
export type Value = number | boolean | string | null | Element | readonly Value[] | { readonly [key: string]: Value };

export const PLAIN_DATA = 'a finite number, true or false, text, an element, or a list or plain object of those';

const MAX_DEPTH = 32;
const MAX_PARTS = 100_000;
/** Hides floating-point error: 0.1 + 0.2 shows as 0.3. */
const SHOWN_DIGITS = 12;

/** An error in parsing or evaluation. Its message becomes a problem's text. */
export class ExpressionError extends Error {}

export function isList(value: unknown): value is readonly Value[] {
  return Array.isArray(value);
}

function isPlainObject(input: object): boolean {
  const prototype: unknown = Object.getPrototypeOf(input);
  return prototype === Object.prototype || prototype === null;
}

/** A deep copy, frozen unless it is to be `writable`; undefined if `input` is not plain data. */
export function toValue(input: unknown, writable = false): Value | undefined {
  let parts = 0;
  const copy = (part: unknown, depth: number): Value | undefined => {
    if (part === undefined || part === null) return null;
    if (typeof part === 'number') return Number.isFinite(part) ? part : undefined;
    if (typeof part === 'string' || typeof part === 'boolean' || part instanceof Element) return part;
    if (typeof part !== 'object' || depth > MAX_DEPTH || !(isList(part) || isPlainObject(part))) return undefined;
    const entries: [string, Value][] = [];
    for (const [key, item] of Object.entries(part)) {
      const value = ++parts > MAX_PARTS ? undefined : copy(item, depth + 1);
      if (value === undefined) return undefined;
      entries.push([key, value]);
    }
    const whole = isList(part) ? entries.map(([, value]) => value) : Object.fromEntries(entries);
    return writable ? whole : Object.freeze(whole);
  };
  return copy(input, 0);
}

/** The error message for a number with an ambiguous comma, such as "1,500". Undefined for any other text. */
export function ambiguousCommaError(text: string): string | undefined {
  if (!hasAmbiguousComma(text)) return undefined;
  return `expected ${eitherOf(respellings(text).filter((spelling) => readNumbers(spelling, [1])))}`;
}

/** Parses an attribute's text as a number or a boolean, or else returns it unchanged. */
export function literal(text: string): Value {
  const word = text.trim().toLowerCase();
  if (word === 'true' || word === 'false') return word === 'true';
  return readNumbers(text, [1])?.[0] ?? text;
}

/** Formats a value for display. A vector is formatted as in an attribute. */
export function toText(value: Value): string {
  if (typeof value === 'number') return String(Number.isInteger(value) ? value : +value.toPrecision(SHOWN_DIGITS));
  if (value === null) return '';
  if (typeof value !== 'object') return String(value);
  if (value instanceof Element) return value.id || value.localName;
  return Object.values(value).map(toText).join(' ');
}

/** Describes a value for an error message. */
export function describe(value: Value): string {
  if (typeof value === 'string') return `the text "${value}"`;
  if (value instanceof Element) return tagOf(value);
  if (typeof value !== 'object' || value === null) return String(value);
  return isList(value) ? 'a list' : 'an object';
}

/** Equality without conversions. Lists and objects are equal when their parts are. */
export function equal(a: Value, b: Value): boolean {
  if (a === b) return true;
  if (!a || !b || typeof a !== 'object' || typeof b !== 'object') return false;
  if (a instanceof Element || b instanceof Element || isList(a) !== isList(b)) return false;
  const others = new Map<string, Value>(Object.entries(b));
  const parts = Object.entries(a);
  return (
    parts.length === others.size && parts.every(([key, v]) => others.has(key) && equal(v, others.get(key) ?? null))
  );
}

/** For arithmetic, where true and false count as 1 and 0. */
export function toNumber(value: Value, operation: string): number {
  if (typeof value === 'number' || typeof value === 'boolean') return Number(value);
  throw new ExpressionError(`${operation} needs a number, not ${describe(value)}`);
}
