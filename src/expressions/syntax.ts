import jsep from 'jsep';
import { causeOf } from '../core/diagnostics/problems.js';
import { ExpressionError, ambiguousCommaError } from './value.js';

export type Syntax = jsep.CoreExpression;

const MAX_LENGTH = 2000;
export const MAX_DEPTH = 64;
export const TOO_DEEP = `it is nested more than ${MAX_DEPTH} levels deep; split it up with variables`;

const OPERAND =
  /(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?|[\p{L}_$][\p{L}\p{M}\p{N}_$]*|'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"/u;
const TOKEN = new RegExp(`(${OPERAND.source})|[=!]==?|\\*\\*|\\?\\?|<<|>>|[<>]=|&&|\\|\\||[^ \\t\\r\\n]`, 'gsu');
const PREFIXES = new Set(['-', '+', '!']);
const INFIXES = new Set('+ - * / % < > <= >= == != === !== && || ? : , .'.split(' '));
const CLOSERS = new Map([
  ['(', ')'],
  ['[', ']'],
]);
const HINTS = new Map([
  ['=', 'write == to compare'],
  ['&', 'write &&'],
  ['and', 'write &&'],
  ['|', 'write ||'],
  ['or', 'write ||'],
  ['#', "put a selector in quotes, like '#hero'"],
  ['{', 'this attribute is an expression already, so it needs no braces'],
  ["'", 'the text has no closing quote'],
  ['"', 'the text has no closing quote'],
]);

function hintFor(token: string, last: string): string | undefined {
  if (last.toLowerCase() === 'not') return 'write ! for "not"';
  if (/^[\d.]+ [\d.]+$/.test(`${last} ${token}`)) return 'write a vector as a list, like [0, 5, 0]';
  return /[\u2018-\u201e]/.test(token) ? "write straight quotes, like 'this'" : HINTS.get(token.toLowerCase());
}

function syntaxError(index: number, what: string): ExpressionError {
  return new ExpressionError(`syntax error at column ${index + 1}: ${what}`);
}

/**
 * Rejects the syntax that jsep accepts but this language lacks (bit operators, `a b`, `a;b`). This is done on tokens,
 * where the column is still known, because jsep keeps no positions and its settings are global to the page.
 */
function checkTokens(text: string, isList: boolean, offset: number): void {
  const open: string[] = [];
  let afterOperand = false;
  let last = '';
  for (const { 0: token, 1: operand, index } of text.matchAll(TOKEN)) {
    const closer = CLOSERS.get(token);
    let fits: boolean;
    if (operand) fits = !afterOperand;
    else if (closer) fits = last !== '.';
    else if (token === open.at(-1)) fits = afterOperand || CLOSERS.has(last);
    else if (token === ',') fits = afterOperand && (isList || open.length > 0);
    else fits = afterOperand ? INFIXES.has(token) : PREFIXES.has(token);
    const grouped = token === ',' && /^\d+$/.test(last) && /^,\d{3}(?![\d.])/.exec(text.slice(index))?.[0];
    // In a list the comma is a separator, unless the next digit is 0, as in max(score, 1,000).
    const message = grouped && (!fits || grouped[1] === '0') && ambiguousCommaError(last + grouped);
    if (message) throw syntaxError(offset + index, message);
    if (!fits) {
      const hint = hintFor(token, last);
      throw syntaxError(offset + index, `unexpected "${token}"${hint ? `; ${hint}` : ''}`);
    }
    afterOperand = Boolean(operand) || token === open.at(-1);
    if (token === open.at(-1)) open.pop();
    else if (closer && open.push(closer) > MAX_DEPTH) throw new ExpressionError(TOO_DEEP);
    last = token;
  }
  if (!afterOperand && (last || !isList)) throw syntaxError(offset + text.length, 'expected a value');
  if (open.length) throw syntaxError(offset + text.length, `expected "${open.at(-1)}"`);
}

/**
 * @param isList - Whether the text is any number of expressions between commas, which then come back as one list.
 * @param offset - Where the text starts in its attribute, for the column in a message.
 */
export function parse(typed: string, isList = false, offset = 0): Syntax {
  if (typed.length > MAX_LENGTH) {
    throw new ExpressionError(`it is longer than ${MAX_LENGTH} characters; split it up with variables`);
  }
  // Word processors insert Unicode spaces and minus signs.
  const text = typed.replace(TOKEN, (token) => (/^\s$/.test(token) ? ' ' : token === '\u2212' ? '-' : token));
  const message = ambiguousCommaError(text);
  if (message) throw new ExpressionError(message);
  checkTokens(text, isList, offset);
  try {
    return jsep(isList ? `[${text}]` : text) as Syntax;
  } catch (error) {
    const { index = 0, description = causeOf(error) } = error as { index?: number; description?: string };
    throw syntaxError(
      offset + index - Number(isList),
      description.replace(/^./, (first) => first.toLowerCase()),
    );
  }
}
