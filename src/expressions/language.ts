import { LazyPart } from '../core/loading/lazy-part.js';
import type { Runtime } from '../core/runtime/runtime.js';
import type { Expression, ExpressionKind } from './expression.js';

/** The parser and the built-in functions. An element that has an expression makes the stage wait for them. */
export const language = new LazyPart('the code for expressions', () => import('./interpreter.js'));

/** Only for code that runs once `language` has loaded, such as a step. */
export function parseExpression(text: string, kind?: ExpressionKind): Expression {
  return language.loaded.Expression.of(text, kind);
}

/** A plugin's `preload` for tags that have expressions. */
export function preloadLanguage(_tag: Element, { runtime }: { readonly runtime: Runtime }): void {
  language.need(runtime);
}
