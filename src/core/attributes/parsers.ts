import { AXES, frozen, frozenPoint, length, normalized, vec3, type Point, type Vector } from '../../math/vector.js';
import { formatValue } from '../diagnostics/problems.js';
import { didYouMean } from '../diagnostics/suggest.js';
import { eitherOf, isTooLarge, numbersFrom, respellings } from './numbers.js';

/** Converts an attribute's text, or a value assigned to its property, to the attribute's type. */
export interface Parser<T> {
  /** The value, or undefined when the input is bad. */
  parse(input: unknown): T | undefined;
  /** Ends the sentence "expected …" for a bad input. */
  expected(input: unknown): string;
  /** The allowed keywords, if it accepts nothing else. */
  readonly choices?: readonly string[];
  /** True if the value is the address of a file. */
  readonly isAddress?: boolean;
}

export function parser<T>(expected: string, parse: (input: unknown) => T | undefined): Parser<T> {
  const givesNumbers = (spelling: string): boolean => {
    const value = parse(spelling);
    return value !== undefined && value !== spelling;
  };
  return {
    parse,
    expected(input) {
      const spellings = typeof input === 'string' ? respellings(input).filter(givesNumbers) : [];
      if (spellings.length) return eitherOf(spellings);
      return isTooLarge(input) ? `${expected} (no number may be beyond ±1e9)` : expected;
    },
  };
}

export interface NumberRange {
  min?: number;
  max?: number;
  above?: number;
  whole?: boolean;
}

export function number({
  min = -Infinity,
  max = Infinity,
  above = -Infinity,
  whole,
}: NumberRange = {}): Parser<number> {
  let range = '';
  if (above > -Infinity) range = ` above ${above}${max < Infinity ? `, up to ${max}` : ''}`;
  else if (min > -Infinity) range = max < Infinity ? ` from ${min} to ${max}` : ` of ${min} or more`;
  return parser(`a ${whole ? 'whole ' : ''}number${range}`, (input) => {
    const value = numbersFrom(input, [], [1])?.[0];
    if (value === undefined || value < min || value > max || value <= above) return undefined;
    return whole && !Number.isInteger(value) ? undefined : value;
  });
}

export function boolean(): Parser<boolean> {
  return parser('true or false', (input) =>
    typeof input === 'string' ? input.trim().toLowerCase() !== 'false' : Boolean(input),
  );
}

/**
 * For an attribute that takes a value but may also just be switched on or off. If the value is a number, let `off` and
 * the default be null: Vue cannot tell a property that holds a number whether its attribute is bare or absent.
 */
export function switchOr<T, Off>(value: Parser<T>, on: T, off: Off): Parser<T | Off> {
  return {
    parse(input) {
      const isSwitch = typeof input === 'string' ? /^\s*(true|false)?\s*$/i.test(input) : typeof input === 'boolean';
      return isSwitch ? (boolean().parse(input) ? on : off) : value.parse(input);
    },
    expected: (input) => `${value.expected(input)}, or no value`,
  };
}

/** Any text, kept as it is. */
export function text(): Parser<string> {
  return parser('text', (input) =>
    typeof input === 'string' || typeof input === 'number' || typeof input === 'boolean' ? String(input) : undefined,
  );
}

/** A trimmed name or URL. An empty string gives null. */
export function name(expected = 'a name'): Parser<string | null> {
  return parser(expected, (input) => (input instanceof URL ? input.href : text().parse(input)?.trim() || none(input)));
}

/** The address of a file. In fetched markup it is relative to that markup, and `check` looks for the file. */
export function address(of = 'a file'): Parser<string | null> {
  return { ...name(`the address of ${of}`), isAddress: true };
}

function none(input: unknown): null | undefined {
  return typeof input === 'string' ? null : undefined;
}

export function keyword<const T extends string>(...choices: T[]): Parser<T> {
  return {
    choices,
    parse: (input) => choices.find((choice) => typeof input === 'string' && choice === input.trim().toLowerCase()),
    expected: (input) => `one of ${choices.join(', ')}${didYouMean(formatValue(input), choices)}`,
  };
}

/** Joins an array of strings with commas. Other input is returned unchanged. */
export function joined(input: unknown): unknown {
  if (!Array.isArray(input)) return input;
  const parts = input.flat().map((part) => text().parse(part ?? ''));
  return parts.includes(undefined) ? undefined : parts.join();
}

function splitWords(input: unknown): string[] | undefined {
  const line = text().parse(joined(input));
  return line?.split(/[\s,]+/).filter(Boolean);
}

/** Words separated by spaces or commas, in lower case. If `choices` are given, only those are accepted. */
export function words<const T extends string = string>(...choices: T[]): Parser<readonly T[]> {
  const unknownWord = (list: string[]): string | undefined =>
    choices.length ? list.find((word) => !choices.includes(word.toLowerCase() as T)) : undefined;
  return {
    choices: choices.length ? choices : undefined,
    parse(input) {
      const list = splitWords(input);
      return list && !unknownWord(list) ? Object.freeze(list.map((word) => word.toLowerCase() as T)) : undefined;
    },
    expected(input) {
      if (!choices.length) return 'names with spaces between them';
      return `any of ${choices.join(' ')}${didYouMean(unknownWord(splitWords(input) ?? []) ?? '', choices)}`;
    },
  };
}

export interface VectorRules {
  /** Whether a single number fills all components. Otherwise only 0 does. */
  fill?: boolean;
  /** Whether every component must be above 0. */
  positive?: boolean;
}

function components(input: unknown, keys: readonly string[], { fill, positive }: VectorRules): number[] | undefined {
  const read = fill
    ? numbersFrom(input, keys, [keys.length, 1])
    : (numbersFrom(input, keys, [keys.length]) ?? numbersFrom(input, keys, [1]));
  if (!read || (positive && read.some((value) => value <= 0))) return undefined;
  if (read.length > 1) return read;
  return fill || read[0] === 0 ? keys.map(() => read[0]) : undefined;
}

function describeList(count: string, example: string, { fill, positive }: VectorRules): string {
  return `${fill ? 'one or ' : ''}${count} numbers${positive ? ' above 0' : ''}, like "${example}"`;
}

export function vector(rules: VectorRules = {}): Parser<Vector> {
  return parser(describeList('three', '1 2 3', rules), (input) => {
    const read = components(input, AXES, rules);
    return read && frozen(vec3(read[0], read[1], read[2]));
  });
}

/** A non-zero vector, normalized to length 1. */
export function direction(): Parser<Vector> {
  return parser('a direction: three numbers that are not all 0', (input) => {
    const read = vector().parse(input);
    return read && length(read) ? frozen(normalized(read)) : undefined;
  });
}

export function point(rules: VectorRules = {}): Parser<Point> {
  return parser(describeList('two', '1 2', rules), (input) => {
    const read = components(input, ['x', 'y'], rules);
    return read && frozenPoint(read[0], read[1]);
  });
}

/** Items separated by semicolons, or an array of them. */
export function list<T>(item: Parser<T>, minItems: number, expected: string): Parser<readonly T[]> {
  return parser(expected, (input) => {
    const parts: unknown = typeof input === 'string' ? input.split(';').filter((part) => part.trim()) : input;
    if (!Array.isArray(parts) || parts.length < minItems) return undefined;
    const items = parts.map((part) => item.parse(part));
    return items.every((value) => value !== undefined) ? Object.freeze(items) : undefined;
  });
}

/** From `min` to `max`. */
export type Range = Readonly<{ min: number; max: number }>;
/** What a range property accepts: `{min, max}`, `[1, 3]`, `"1..3"`, or one number for both ends. */
export type RangeInput = Range | readonly number[] | string | number;

/** Two numbers with `..` between them, the lower first, or one for both. */
export function range(limits: NumberRange = {}): Parser<Range> {
  const end = number(limits);
  return parser(`${end.expected('')}, or a range of them like "1..3"`, (input) => {
    const ends =
      typeof input === 'string' && input.includes('..')
        ? input.split(/\.{2,}/)
        : numbersFrom(input, ['min', 'max'], [1, 2]);
    const [min, max] = [ends?.at(0), ends?.at(-1)].map((value) => end.parse(value));
    if (!ends || ends.length > 2 || min === undefined || max === undefined || min > max) return undefined;
    return Object.freeze({ min, max });
  });
}
