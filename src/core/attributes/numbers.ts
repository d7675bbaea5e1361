/** Larger values lose whole metres in Rapier's 32-bit floats, and their products overflow them. */
export const LARGEST_NUMBER = 1e9;

const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
const MINUS_SIGNS = /[\u2212\u2012\u2013]/g;
const THREE_AFTER_COMMA = /^[+-]?\d+,\d{3}(\.\d*)?$/;
const NO_THOUSANDS = /^[+-]?0+,/;

export function isUsable(value: unknown): value is number {
  return typeof value === 'number' && Math.abs(value) <= LARGEST_NUMBER;
}

/** Whether a value is, or is text that holds, a finite number beyond `LARGEST_NUMBER`. */
export function isTooLarge(input: unknown): boolean {
  const values = typeof input === 'string' ? wordsIn(input).map(Number) : [input];
  return values.some((value) => Number.isFinite(value) && !isUsable(value));
}

function toNumbers(words: string[]): number[] | undefined {
  const numbers = words.map((word) => (DECIMAL.test(word) ? Number(word) : NaN));
  return numbers.every(isUsable) ? numbers : undefined;
}

/** Splits at whitespace, keeping commas that may be decimal commas. */
function wordsIn(text: string): string[] {
  return text.split(/\s*,\s+|\s+/);
}

/**
 * Whether a comma before exactly three digits is ambiguous. "1,500" may be 1500 or 1.5. "0,125" cannot be a thousands
 * group, so it is ambiguous only if two numbers are accepted too. In "0,100,0" the commas can only be separators.
 */
export function hasAmbiguousComma(text: string, counts: readonly number[] = [1]): boolean {
  const words = wordsIn(text.replace(MINUS_SIGNS, '-').trim());
  if (!counts.includes(words.length)) return false;
  const found = words.filter((word) => THREE_AFTER_COMMA.test(word));
  if (found.some((word) => !NO_THOUSANDS.test(word))) return true;
  return found.length > 0 && counts.includes(words.join().split(',').length);
}

/** Unambiguous spellings of text with a comma before three digits: as thousands, as a decimal, and as two numbers. */
export function respellings(text: string): string[] {
  const typed = text.trim();
  const spelled = (mark: string): string =>
    typed.replace(/[\d,]+/g, (digits) =>
      digits.replace(/,(?=\d{3}(?!\d))/g, mark || (NO_THOUSANDS.test(digits) ? '.' : '')),
    );
  return [...new Set(['', '.', ' '].map(spelled))].filter((spelling) => spelling !== typed);
}

/** Ends the sentence "expected …", for text with an ambiguous comma. */
export function eitherOf(spellings: readonly string[]): string {
  return `"${spellings.join('" or "')}", since a comma before three digits is ambiguous`;
}

/**
 * Parses numbers as people type them, accepting any of `counts`. Commas are separators, and are read as decimal commas
 * only if that alone gives an accepted count. Returns undefined for an ambiguous comma.
 */
export function readNumbers(text: string, counts: readonly number[]): number[] | undefined {
  if (text.includes(',') && hasAmbiguousComma(text, counts)) return undefined;
  const plain = text.replace(MINUS_SIGNS, '-').trim();
  const separated = toNumbers(plain.split(/\s*,\s*|\s+/));
  if (separated && counts.includes(separated.length)) return separated;
  const decimal = toNumbers(wordsIn(plain).map((word) => word.replace(',', '.')));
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
