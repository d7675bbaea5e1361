import { BINARY, UNARY } from './operators.js';
import { partOf } from './parts.js';
import { MAX_DEPTH, TOO_DEEP, parse, type Syntax } from './syntax.js';
import { ExpressionError, toText, toValue, type Value } from './value.js';

/** Everything that an expression can access. */
export interface Environment {
  read(name: string): Value;
  call(name: string, args: Value[]): Value;
}

type Evaluate = (environment: Environment) => Value;

/** One expression; a list of them between commas; or text with expressions in braces. */
export type ExpressionKind = 'value' | 'list' | 'text';

const INTERPOLATION = /\{((?:'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*"|[^}])*)(\}?)/gs;
const MAX_CACHED = 5000;
const caches: Record<ExpressionKind, Map<string, Expression>> = { value: new Map(), list: new Map(), text: new Map() };

/** A parsed expression, ready to evaluate. */
export class Expression {
  /** Throws an `ExpressionError` if evaluation fails. */
  readonly evaluate: Evaluate;
  /** Why it could not be parsed. */
  readonly error: ExpressionError | null = null;
  /** The variables that it names. */
  readonly names = new Set<string>();
  /** True if its value can change even when no variable does. */
  volatile = false;

  static of(text: string, kind: ExpressionKind = 'value'): Expression {
    const cache = caches[kind];
    let expression = cache.get(text);
    if (!expression) {
      if (cache.size >= MAX_CACHED) cache.clear();
      cache.set(text, (expression = new Expression(text, kind)));
    }
    return expression;
  }

  private constructor(text: string, kind: ExpressionKind) {
    try {
      this.evaluate = kind === 'text' ? this.#text(text) : this.#build(parse(text, kind === 'list'), 0);
    } catch (error) {
      if (!(error instanceof ExpressionError)) throw error;
      this.error = error;
      this.evaluate = () => {
        throw error;
      };
    }
  }

  /** Text that is one pair of braces and nothing else keeps the type of its value. */
  #text(text: string): Evaluate {
    const parts: Evaluate[] = [];
    const keep = (words: string): unknown => words && parts.push(() => words);
    let end = 0;
    for (const { 0: match, 1: inside, 2: closed, index } of text.matchAll(INTERPOLATION)) {
      if (!closed) {
        throw new ExpressionError(`syntax error at column ${index + 1}: "{" has no "}"; write {'{'} to show a brace`);
      }
      keep(text.slice(end, index));
      parts.push(this.#build(parse(inside, false, index + 1), 0));
      end = index + match.length;
    }
    keep(text.slice(end));
    return parts.length === 1 ? parts[0] : (environment) => parts.map((part) => toText(part(environment))).join('');
  }

  #build(node: Syntax, depth: number): Evaluate {
    if (depth > MAX_DEPTH) throw new ExpressionError(TOO_DEEP);
    const build = (child: unknown, levels = 1): Evaluate => this.#build(child as Syntax, depth + levels);
    switch (node.type) {
      case 'Literal': {
        const value = toValue(node.value);
        if (value === undefined) throw new ExpressionError(`the number ${node.raw} is too large`);
        return () => value;
      }
      case 'Identifier':
        if (node.name === 'time') this.volatile = true;
        else if (node.name !== 'event') this.names.add(node.name);
        return (environment) => environment.read(node.name);
      case 'ArrayExpression': {
        const items = node.elements.map((item) => build(item));
        return (environment) => toValue(items.map((item) => item(environment))) ?? fail('the list is too large');
      }
      case 'UnaryExpression': {
        const [apply, argument] = [UNARY[node.operator], build(node.argument)];
        return (environment) => apply(argument(environment));
      }
      case 'BinaryExpression': {
        // A long sum is a left-leaning tree, which should not count as nesting.
        const [left, right, apply] = [build(node.left, 0), build(node.right), BINARY[node.operator]];
        if (node.operator === '&&') return (environment) => left(environment) && right(environment);
        if (node.operator === '||') return (environment) => left(environment) || right(environment);
        return (environment) => apply(left(environment), right(environment));
      }
      case 'ConditionalExpression': {
        const [test, yes, no] = [build(node.test), build(node.consequent), build(node.alternate)];
        return (environment) => (test(environment) ? yes(environment) : no(environment));
      }
      case 'MemberExpression': {
        this.volatile = true;
        const whole = build(node.object);
        const key: Evaluate = node.computed ? build(node.property) : () => node.property.name as string;
        return (environment) => partOf(whole(environment), toText(key(environment)));
      }
      case 'CallExpression': {
        const callee = node.callee as Syntax;
        if (callee.type !== 'Identifier')
          return fail('only a function can be called, by its name, as in max(a, b) and not Math.max(a, b)');
        this.volatile = true;
        const args = node.arguments.map((argument) => build(argument));
        return (environment) =>
          environment.call(
            callee.name,
            args.map((argument) => argument(environment)),
          );
      }
      case 'ThisExpression':
        return fail(`"this" has no meaning here; name an element, as in get('#hero', 'position.y')`);
      default:
        return fail('a pair of round brackets must hold exactly one value');
    }
  }
}

function fail(why: string): never {
  throw new ExpressionError(why);
}
