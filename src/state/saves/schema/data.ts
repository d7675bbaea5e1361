/* eslint kit/no-wall-clock: off -- a page's data may hold a Date, and no clock is read. */
import { STORABLE, TYPED_ARRAYS, isPlainObject } from '../../../core/snapshots/plain-data.js';
import { PLAIN_DATA, toValue, type Value } from '../../../expressions/value.js';
import {
  SchemaError,
  transform,
  fieldsOf,
  list,
  text,
  atKey,
  type ReadContext,
  type WriteContext,
  type Schema,
} from './schema.js';

// Free-form data is stored as JSON. Values that JSON cannot express are tagged, as {"$": kind, "value": …}.

const MAX_DEPTH = 100;

function write(value: unknown, context: WriteContext, depth: number): unknown {
  const inner = (part: unknown, key: string | number): unknown => atKey(key, () => write(part, context, depth + 1));
  const tagged = ($: string, parts: Iterable<unknown>): unknown => ({ $, value: Array.from(parts, inner) });
  if (value === undefined) return { $: 'undefined' };
  if (typeof value === 'bigint') return { $: 'bigint', value: String(value) };
  if (typeof value === 'number' && !Number.isFinite(value)) return { $: 'number', value: String(value) };
  if (typeof value === 'function' || typeof value === 'symbol') throw new SchemaError(STORABLE);
  if (typeof value !== 'object' || value === null) return value;
  if (depth > MAX_DEPTH) throw new SchemaError(STORABLE);
  if (value instanceof Element) return { $: 'element', value: context.numberOf(value) };
  if (Array.isArray(value)) return Array.from(value, inner);
  if (value instanceof Map) return tagged('Map', value);
  if (value instanceof Set) return tagged('Set', value);
  if (value instanceof Date) return tagged('Date', [value.getTime()]);
  if (value instanceof ArrayBuffer) return tagged('ArrayBuffer', new Uint8Array(value));
  const typed = TYPED_ARRAYS.find((type) => value instanceof type);
  if (typed) return tagged(typed.name, value as Iterable<number>);
  if (!isPlainObject(value)) throw new SchemaError(STORABLE);
  const entries = Object.entries(value);
  if ('$' in value) return tagged('object', entries);
  return Object.fromEntries(entries.map(([key, part]) => [key, inner(part, key)]));
}

function pairsIn(parts: readonly unknown[]): [string, unknown][] {
  if (parts.every((part) => Array.isArray(part) && part.length === 2)) return parts as [string, unknown][];
  throw new SchemaError('a list of pairs');
}

function numbersIn(parts: readonly unknown[]): number[] {
  if (parts.every((part) => typeof part === 'number')) return parts as number[];
  throw new SchemaError('a list of numbers');
}

function readTagged(kind: unknown, value: unknown, context: ReadContext): unknown {
  if (kind === 'undefined') return undefined;
  if (kind === 'element') return context.elementOf(value);
  if (kind === 'number') return Number(text.read(value, context));
  if (kind === 'bigint' && /^-?\d+$/.test(text.read(value, context))) return BigInt(value as string);
  const parts = list(data).read(value, context);
  if (kind === 'object') return Object.fromEntries(pairsIn(parts));
  if (kind === 'Map') return new Map(pairsIn(parts));
  if (kind === 'Set') return new Set(parts);
  if (kind === 'Date') return new Date(numbersIn(parts)[0]);
  if (kind === 'ArrayBuffer') return new Uint8Array(numbersIn(parts)).buffer;
  const typed = TYPED_ARRAYS.find(({ name }) => name === kind);
  if (typed) return new typed(numbersIn(parts));
  throw new SchemaError('a known kind of data');
}

/**
 * Any data that a page keeps, such as `state-save` data or a steering rule's memory. A missing element reads as null.
 */
export const data: Schema<unknown> = {
  write: (value, context) => write(value, context, 0),
  read(json, context) {
    if (typeof json !== 'object' || json === null) return json;
    if (Array.isArray(json)) return list(data).read(json, context);
    const fields = fieldsOf(json);
    if ('$' in fields) return readTagged(fields.$, fields.value, context);
    return Object.fromEntries(
      Object.entries(fields).map(([key, part]) => [key, atKey(key, () => data.read(part, context))]),
    );
  },
};

/** Free-form data in an object. */
export const dataRecord = transform(data, (fields: Record<string, unknown>) => fields, fieldsOf);

/** The value of a variable. */
export const value = transform(
  data,
  (parsed: Value) => parsed,
  (stored) => {
    const parsed = toValue(stored);
    if (parsed === undefined) throw new SchemaError(PLAIN_DATA);
    return parsed;
  },
);
