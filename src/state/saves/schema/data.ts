/* eslint kit/no-wall-clock: off -- a page's data may hold a Date, and no clock is read. */
import { STORABLE, TYPED_ARRAYS, isPlainObject } from '../../../core/snapshots/plain-data.js';
import { PLAIN_DATA, toValue, type Value } from '../../../expressions/value.js';
import { Malformed, converted, fieldsOf, list, text, under, type Finding, type Naming, type Schema } from './schema.js';

// Free-form data is JSON. What JSON cannot say is an object of the form {"$": kind, "value": …}.

const DEEPEST = 100;

function write(value: unknown, naming: Naming, depth: number): unknown {
  const inner = (part: unknown, key: string | number): unknown => under(key, () => write(part, naming, depth + 1));
  const marked = ($: string, parts: Iterable<unknown>): unknown => ({ $, value: Array.from(parts, inner) });
  if (value === undefined) return { $: 'undefined' };
  if (typeof value === 'bigint') return { $: 'bigint', value: String(value) };
  if (typeof value === 'number' && !Number.isFinite(value)) return { $: 'number', value: String(value) };
  if (typeof value === 'function' || typeof value === 'symbol') throw new Malformed(STORABLE);
  if (typeof value !== 'object' || value === null) return value;
  if (depth > DEEPEST) throw new Malformed(STORABLE);
  if (value instanceof Element) return { $: 'element', value: naming.numberOf(value) };
  if (Array.isArray(value)) return Array.from(value, inner);
  if (value instanceof Map) return marked('Map', value);
  if (value instanceof Set) return marked('Set', value);
  if (value instanceof Date) return marked('Date', [value.getTime()]);
  if (value instanceof ArrayBuffer) return marked('ArrayBuffer', new Uint8Array(value));
  const typed = TYPED_ARRAYS.find((type) => value instanceof type);
  if (typed) return marked(typed.name, value as Iterable<number>);
  if (!isPlainObject(value)) throw new Malformed(STORABLE);
  const entries = Object.entries(value);
  if ('$' in value) return marked('object', entries);
  return Object.fromEntries(entries.map(([key, part]) => [key, inner(part, key)]));
}

function pairsIn(parts: readonly unknown[]): [string, unknown][] {
  if (parts.every((part) => Array.isArray(part) && part.length === 2)) return parts as [string, unknown][];
  throw new Malformed('a list of pairs');
}

function numbersIn(parts: readonly unknown[]): number[] {
  if (parts.every((part) => typeof part === 'number')) return parts as number[];
  throw new Malformed('a list of numbers');
}

function readMarked(kind: unknown, value: unknown, finding: Finding): unknown {
  if (kind === 'undefined') return undefined;
  if (kind === 'element') return finding.elementOf(value);
  if (kind === 'number') return Number(text.read(value, finding));
  if (kind === 'bigint' && /^-?\d+$/.test(text.read(value, finding))) return BigInt(value as string);
  const parts = list(data).read(value, finding);
  if (kind === 'object') return Object.fromEntries(pairsIn(parts));
  if (kind === 'Map') return new Map(pairsIn(parts));
  if (kind === 'Set') return new Set(parts);
  if (kind === 'Date') return new Date(numbersIn(parts)[0]);
  if (kind === 'ArrayBuffer') return new Uint8Array(numbersIn(parts)).buffer;
  const typed = TYPED_ARRAYS.find(({ name }) => name === kind);
  if (typed) return new typed(numbersIn(parts));
  throw new Malformed('a known kind of data');
}

/** Whatever a page keeps: `state-save` data, or a steering rule's memory. An element that is gone reads as null. */
export const data: Schema<unknown> = {
  write: (value, naming) => write(value, naming, 0),
  read(json, finding) {
    if (typeof json !== 'object' || json === null) return json;
    if (Array.isArray(json)) return list(data).read(json, finding);
    const fields = fieldsOf(json);
    if ('$' in fields) return readMarked(fields.$, fields.value, finding);
    return Object.fromEntries(
      Object.entries(fields).map(([key, part]) => [key, under(key, () => data.read(part, finding))]),
    );
  },
};

/** Free-form data in an object. */
export const dataRecord = converted(data, (fields: Record<string, unknown>) => fields, fieldsOf);

/** What a variable can hold. */
export const value = converted(
  data,
  (held: Value) => held,
  (stored) => {
    const held = toValue(stored);
    if (held === undefined) throw new Malformed(PLAIN_DATA);
    return held;
  },
);
