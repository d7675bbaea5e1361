import type { Parser } from '../../core/attributes/parsers.js';
import { formatValue } from '../../core/diagnostics/problems.js';

/** Parses an argument like an attribute. A builder has no stage to report problems to, so a bad argument throws. */
export function read<T>(name: string, parser: Parser<T>, input: unknown): T {
  const value = parser.parse(input);
  if (value !== undefined) return value;
  throw new TypeError(`MeshBuilder: ${name} is "${formatValue(input)}"; expected ${parser.expected(input)}.`);
}

export function indexIn(items: readonly unknown[], kind: 'vertex' | 'face', index: number): number {
  if (Number.isInteger(index) && index in items) return index;
  const range = items.length ? `they go from 0 to ${items.length - 1}` : 'it has none yet';
  throw new RangeError(`MeshBuilder: there is no ${kind} ${formatValue(index)}; ${range}.`);
}

/** Validates one index or several, and removes duplicates. */
export function indicesIn(
  items: readonly unknown[],
  kind: 'vertex' | 'face',
  chosen: number | Iterable<number>,
): number[] {
  const indices = Symbol.iterator in Object(chosen) ? [...new Set(chosen as Iterable<number>)] : [chosen as number];
  return indices.map((index) => indexIn(items, kind, index));
}
