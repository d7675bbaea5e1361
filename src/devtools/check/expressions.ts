import { didYouMean } from '../../core/diagnostics/suggest.js';
import { idIn } from '../../core/elements/references.js';
import { Expression, type ExpressionKind } from '../../expressions/expression.js';
import { BUILT_IN } from '../../expressions/functions.js';
import { isSelector } from './css.js';
import type { Tag } from './markup.js';
import type { Page } from './page.js';
import { attributeValues } from './parameters.js';

/** The attribute that names the variable which each of these tags creates. */
const SETTERS = { 'flow-var': 'name', 'flow-set': 'name', 'flow-dialogue': 'into' };
const TEXT = /'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"/g;
const CALL = /([\p{L}_$][\p{L}\p{M}\p{N}_$]*)\s*\(/gu;
const SELECTOR = /\b(?:count|get|distance|nearest)\s*\(\s*(['"])([^\\]*?)\1\s*[,)]/g;

const variables = new WeakMap<Page, Set<string>>();

function variablesOf(page: Page): Set<string> {
  let names = variables.get(page);
  if (!names) {
    const all = Object.entries(SETTERS).flatMap(([setter, attribute]) => attributeValues(page, setter, attribute));
    variables.set(page, (names = new Set(all)));
  }
  return names;
}

function* errorsIn(page: Page, text: string, kind: ExpressionKind): Generator<string> {
  const { error, names } = Expression.of(text, kind);
  if (error) yield `${error.message}.`;
  if (error || !page.complete) return;
  const known = variablesOf(page);
  for (const name of names) {
    if (!known.has(name) && !page.words.has(name))
      yield `nothing sets the variable "${name}"${didYouMean(name, known) || '; declare it with a <flow-var>'}.`;
  }
  const code = kind === 'text' ? (text.match(/\{[^}]*\}/g)?.join() ?? '') : text;
  for (const [, name] of code.replace(TEXT, '').matchAll(CALL)) {
    if (!BUILT_IN.has(name) && !page.words.has(name))
      yield `there is no function "${name}"${didYouMean(name, BUILT_IN.keys())}.`;
  }
  for (const [, , selector] of code.matchAll(SELECTOR)) {
    const message =
      selector !== 'other' && (idIn(selector) || isSelector(selector)) && page.index.referenceError(selector);
    if (message) yield message;
  }
}

/** Checks an expression's syntax, and the variables, functions and elements that it names. */
export function checkExpression(page: Page, tag: Tag, attribute: string, text: string, kind: ExpressionKind): void {
  for (const message of errorsIn(page, text, kind)) page.context.findings.add(tag, message, attribute, text);
}
