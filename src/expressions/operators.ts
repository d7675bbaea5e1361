import { ExpressionError, equal, toNumber, toText, type Value } from './value.js';

type Binary = (a: Value, b: Value) => Value;

/** Caps string length, so that text which doubles in a loop cannot exhaust memory. */
const MAX_TEXT_LENGTH = 100_000;

function arithmetic(sign: string, apply: (a: number, b: number) => number): Binary {
  const operator = `"${sign}"`;
  return (a, b) => {
    const result = apply(toNumber(a, operator), toNumber(b, operator));
    if (Number.isFinite(result)) return result;
    throw new ExpressionError(Number(b) ? `the result of ${operator} is too large` : 'it divides by zero');
  };
}

function comparison(sign: string, compare: <T>(a: T, b: T) => boolean): Binary {
  const operator = `"${sign}"`;
  return (a, b) =>
    typeof a === 'string' && typeof b === 'string'
      ? compare(a, b)
      : compare(toNumber(a, operator), toNumber(b, operator));
}

const add = arithmetic('+', (a, b) => a + b);

function addOrJoin(a: Value, b: Value): Value {
  if (typeof a !== 'string' && typeof b !== 'string') return add(a, b);
  const joined = toText(a) + toText(b);
  if (joined.length > MAX_TEXT_LENGTH)
    throw new ExpressionError(`the text is longer than ${MAX_TEXT_LENGTH} characters`);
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
