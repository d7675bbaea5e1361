import { formatValue } from '../diagnostics/problems.js';
import { strayProperties } from '../diagnostics/stray-properties.js';
import { command } from '../elements/commands.js';
import type { KitElement } from '../elements/element.js';
import { attribute, declarationsOf, kebabCase } from './attribute.js';
import type { Parser } from './parsers.js';

/** One entry of `static attributes`, which declares an attribute without a decorator. */
export interface AttributeDeclaration {
  readonly parser: Parser<unknown>;
  /** The default, as attribute text or as a value. Without it, the property is null. */
  readonly default?: unknown;
  /** True if it affects only the look and never the simulation, so `hash()` leaves it out. */
  readonly cosmetic?: boolean;
  /** True if it is page configuration and not game state, so saves, restores and restarts leave it alone. */
  readonly setting?: boolean;
}

interface Statics {
  readonly attributes?: Readonly<Record<string, AttributeDeclaration>>;
  readonly commands?: readonly string[];
}

const declared = new WeakSet<object>();

function declareAttribute(type: typeof KitElement, property: string, entry: AttributeDeclaration): void {
  const where = `${type.name}.attributes.${property}`;
  const { parser, default: given = null, cosmetic, setting } = entry;
  if (typeof parser?.parse !== 'function') throw new Error(`${where} needs a parser, such as parsers.number().`);
  if (property in type.prototype && !strayProperties.has(property))
    throw new Error(`${where}: the class already has a property of that name.`);
  const initial = given === null ? null : parser.parse(given);
  if (initial === undefined)
    throw new Error(`${where}: its default is ${formatValue(given)}; expected ${parser.expected(given)}.`);
  const values = new WeakMap<KitElement, unknown>();
  const field: ClassAccessorDecoratorTarget<KitElement, unknown> = {
    get(this: KitElement) {
      return values.has(this) ? values.get(this) : initial;
    },
    set(this: KitElement, value) {
      values.set(this, value);
    },
  };
  const context = { name: property, metadata: type[Symbol.metadata] } as ClassAccessorDecoratorContext<KitElement>;
  const accessor = attribute(parser, { cosmetic, setting })(field, context);
  Object.defineProperty(type.prototype, property, {
    ...field,
    ...accessor,
    get: Reflect.get(field, 'get'),
    configurable: true,
  });
  Object.assign(declarationsOf(type).get(kebabCase(property)) ?? {}, { initial });
}

/** Registers the `static attributes` and `static commands` of a class and its ancestors, as the decorators would. */
export function declareStatics(type: typeof KitElement): void {
  if (!('spatial' in type) || declared.has(type)) return;
  declareStatics(Object.getPrototypeOf(type) as typeof KitElement);
  const own = <Key extends keyof Statics>(key: Key): Statics[Key] =>
    Object.hasOwn(type, key) ? (type as Statics)[key] : undefined;
  const [attributes, commands] = [own('attributes'), own('commands')];
  if ((attributes || commands) && !Object.hasOwn(type, Symbol.metadata))
    Object.defineProperty(type, Symbol.metadata, { value: Object.create(type[Symbol.metadata]) as object });
  for (const [property, entry] of Object.entries(attributes ?? {})) declareAttribute(type, property, entry);
  for (const name of commands ?? []) {
    const method: unknown = Reflect.get(type.prototype, name);
    if (typeof method !== 'function') throw new Error(`${type.name}.commands has "${name}", which is not a method.`);
    command(method, { name, metadata: type[Symbol.metadata] } as ClassMethodDecoratorContext<KitElement>);
  }
  declared.add(type);
}
