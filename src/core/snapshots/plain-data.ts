/* eslint kit/no-wall-clock: off -- a page's data may hold a Date, and no clock is read. */

import { formatValue } from '../diagnostics/problems.js';

export const STORABLE = 'plain data, an element, a Map, a Set, a Date, an ArrayBuffer or a typed array, with no cycle';

export const TYPED_ARRAYS = [
  ...[Int8Array, Uint8Array, Uint8ClampedArray, Int16Array, Uint16Array, Int32Array, Uint32Array],
  ...[Float32Array, Float64Array],
];

const MAX_DEPTH = 100;
const MAX_KEYS_SHOWN = 8;

export interface Copy<T> {
  readonly value: T;
  /** Describes the first part that could not be copied faithfully, such as `bag.0 should be plain data…`. */
  readonly failure: string | null;
}

/** True for an object literal from any realm, and for a proxy of one. */
export function isPlainObject(value: object): boolean {
  const prototype: unknown = Object.getPrototypeOf(value);
  return prototype === null || Object.getPrototypeOf(prototype) === null;
}

function describe(value: unknown): string {
  if (typeof value !== 'object') return `a ${typeof value}`;
  return `an instance of ${value?.constructor?.name || 'a class'}`;
}

/**
 * Deeply copies data that a page gives to a snapshot or a save. Unlike `structuredClone`, it reads through proxies such
 * as Vue's, keeps references to elements, and reports what it cannot keep while it copies the rest.
 * @param name - What the error message calls the data.
 */
export function copyData<T>(data: T, name: string): Copy<T> {
  const copies = new Map<object, unknown>();
  const ancestors = new Set<object>();
  const path = [name];
  let failure: string | null = null;

  const refuse = (found: string): undefined => {
    const keys = path.slice(0, MAX_KEYS_SHOWN).join('.') + (path.length > MAX_KEYS_SHOWN ? '…' : '');
    failure ??= `${keys} should be ${STORABLE}, but is ${found}`;
  };

  const copyAt = (value: unknown, key: unknown): unknown => {
    path.push(formatValue(key));
    const result = copy(value);
    path.pop();
    return result;
  };

  const copyObject = (value: object): unknown => {
    if (Array.isArray(value)) return Array.from(value, copyAt);
    if (value instanceof Map) return new Map(Array.from(value, ([key, part]) => [copy(key), copyAt(part, key)]));
    if (value instanceof Set) return new Set(Array.from(value, copyAt));
    if (value instanceof Date || value instanceof ArrayBuffer || TYPED_ARRAYS.some((type) => value instanceof type))
      return structuredClone(value);
    if (!isPlainObject(value)) refuse(describe(value));
    return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, copyAt(part, key)]));
  };

  const copy = (value: unknown): unknown => {
    if (typeof value === 'function' || typeof value === 'symbol') return refuse(describe(value));
    if (typeof value !== 'object' || value === null || value instanceof Element) return value;
    if (ancestors.has(value)) return refuse('inside itself');
    if (ancestors.size >= MAX_DEPTH) return refuse(`more than ${MAX_DEPTH} levels deep`);
    if (!copies.has(value)) {
      ancestors.add(value);
      try {
        copies.set(value, copyObject(value));
      } catch (error) {
        refuse(`unreadable (${String(error)})`);
      }
      ancestors.delete(value);
    }
    return copies.get(value);
  };

  return { value: copy(data) as T, failure };
}
