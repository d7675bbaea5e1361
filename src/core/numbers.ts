/** Larger values lose whole metres in Rapier's 32-bit floats, and their products overflow them. */
export const LARGEST_NUMBER = 1e9;

const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const MINUS_SIGNS = /[\u2212\u2012\u2013]/g;

export function isUsable(value: unknown): value is number {
  return typeof value === 'number' && Math.abs(value) <= LARGEST_NUMBER;
}

function toNumbers(words: string[]): number[] | undefined {
  const numbers = words.map((word) => (DECIMAL.test(word) ? Number(word) : NaN));
  return numbers.every(isUsable) ? numbers : undefined;
}

/**
 * Reads numbers as people type them, trying each of `counts` in turn. Commas separate; they are decimal commas only
 * where that reading alone gives the count.
 */
export function readNumbers(text: string, counts: readonly number[]): number[] | undefined {
  const plain = text.replace(MINUS_SIGNS, '-').trim();
  const separated = toNumbers(plain.split(/\s*,\s*|\s+/));
  if (separated && counts.includes(separated.length)) return separated;
  const decimal = toNumbers(plain.split(/\s*,\s+|\s+/).map((word) => word.replace(',', '.')));
  return decimal && counts.includes(decimal.length) ? decimal : undefined;
}

/** Numbers from a string, one number, an array, or the `keys` of an object. */
export function numbersFrom(input: unknown, keys: readonly string[], counts: readonly number[]): number[] | undefined {
  if (typeof input === 'string') return readNumbers(input, counts);
  let values: unknown[] = [input];
  if (Array.isArray(input) || input instanceof Float32Array || input instanceof Float64Array) values = [...input];
  else if (typeof input === 'object' && input) values = keys.map((key) => (input as Record<string, unknown>)[key]);
  return counts.includes(values.length) && values.every(isUsable) ? values : undefined;
}
