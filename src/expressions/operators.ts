import { ExpressionError, equal, toNumber, toText, type Value } from './value.js';

type Binary = (a: Value, b: Value) => Value;

/** Caps string length, so that text which doubles in a loop cannot exhaust memory. */
const LONGEST_TEXT = 100_000;

function arithmetic(sign: string, apply: (a: number, b: number) => number): Binary {
  const user = `"${sign}"`;
  return (a, b) => {
    const result = apply(toNumber(a, user), toNumber(b, user));
    if (Number.isFinite(result)) return result;
    throw new ExpressionError(Number(b) ? `the result of ${user} is too large` : 'it divides by zero');
  };
}

function comparison(sign: string, holds: <T>(a: T, b: T) => boolean): Binary {
  const user = `"${sign}"`;
  return (a, b) =>
    typeof a === 'string' && typeof b === 'string' ? holds(a, b) : holds(toNumber(a, user), toNumber(b, user));
}

const add = arithmetic('+', (a, b) => a + b);

function addOrJoin(a: Value, b: Value): Value {
  if (typeof a !== 'string' && typeof b !== 'string') return add(a, b);
  const joined = toText(a) + toText(b);
  if (joined.length > LONGEST_TEXT) throw new ExpressionError(`the text is longer than ${LONGEST_TEXT} characters`);
  return joined;
}

/** All binary operators except `&&` and `||`, which short-circuit. */
export const BINARY: Readonly<Record<string, Binary>> = {
  '+': addOrJoin,
  '-': arithmetic('-', (a, b) => a - b),
  '*': arithmetic('*', (a, b) => a * b),
  '/': arithmetic('/', (a, b) => a / b),
  '%': arithmetic('%', (a, b) => a % b),
  '<': comparison('<', (a, b) => a < b),
  '>': comparison('>', (a, b) => a > b),
  '<=': comparison('<=', (a, b) => a <= b),
  '>=': comparison('>=', (a, b) => a >= b),
  '==': equal,
  '===': equal,
  '!=': (a, b) => !equal(a, b),
  '!==': (a, b) => !equal(a, b),
};

export const UNARY: Readonly<Record<string, (a: Value) => Value>> = {
  '-': (a) => -toNumber(a, '"-"'),
  '+': (a) => toNumber(a, '"+"'),
  '!': (a) => !a,
};
