import type { KitElement } from '../elements/element.js';
import type { Parser } from './parsers.js';
import { writeProperty } from './property-writes.js';

// Decorators share what they declare through class metadata, which compilers emit only where this symbol exists.
(Symbol as { metadata: symbol }).metadata ??= Symbol('metadata');

export interface AttributeOptions<Host, T> {
  /** The attribute's name, where it is not the property's in kebab case. */
  name?: string;
  /** True if it affects only the look and never the simulation, so `hash()` leaves it out. */
  cosmetic?: boolean;
  /** True if it is page configuration and not game state, so `restart` and `restore` leave it alone. */
  setting?: boolean;
  /** Whether one value counts as a setting, such as an object of the page's that no save could hold. */
  isSetting?(value: unknown): boolean;
  /** For state that a system holds and saves, such as a pose. The field then keeps only the starting value. */
  live?: { read(host: Host): T; write(host: Host, value: T): void };
  /** Called synchronously on every change, for work that cannot wait for the commit. */
  changed?(host: Host): void;
}

/** The declaration of one attribute of one class. */
export interface Declaration extends AttributeOptions<KitElement, unknown> {
  name: string;
  property: string;
  parser: Parser<unknown>;
  /** The default: what the field is initialised to. */
  initial: unknown;
  stored(host: KitElement): unknown;
  store(host: KitElement, value: unknown): void;
}

export function kebabCase(property: string): string {
  return property.replace(/[A-Z]/g, (letter) => `-${letter.toLowerCase()}`);
}

/** A class's own metadata table under `key`. It starts as a copy of the parent class's. */
export function ownTable<T>(metadata: DecoratorMetadataObject, key: string): Map<string, T> {
  if (!Object.hasOwn(metadata, key)) metadata[key] = new Map(metadata[key] as Map<string, T> | undefined);
  return metadata[key] as Map<string, T>;
}

const NO_ENTRIES = new Map<string, never>();

export function tableOf<T>(type: object, key: string): ReadonlyMap<string, T> {
  const metadata = (type as { [Symbol.metadata]?: DecoratorMetadataObject | null })[Symbol.metadata];
  return (metadata?.[key] as Map<string, T> | undefined) ?? NO_ENTRIES;
}

/** A class's attributes by name. */
export function declarationsOf(type: object): ReadonlyMap<string, Declaration> {
  return tableOf(type, 'attributes');
}

/** Declares an attribute and its property. The field's initial value is the default. */
export function attribute<Parsed, Host extends KitElement = KitElement>(
  parser: Parser<Parsed>,
  options: AttributeOptions<Host, Parsed | Extract<null, Parsed>> = {},
) {
  return <This extends Host, T extends Parsed | null>(
    field: ClassAccessorDecoratorTarget<This, T>,
    context: ClassAccessorDecoratorContext<This, T>,
  ): ClassAccessorDecoratorResult<This, T> => {
    const property = String(context.name);
    const declaration: Declaration = {
      ...(options as AttributeOptions<KitElement, unknown>),
      name: options.name ?? kebabCase(property),
      property,
      parser,
      initial: undefined,
      stored: (host) => field.get.call(host as This),
      store: (host, value) => field.set.call(host as This, value as T),
    };
    ownTable(context.metadata, 'attributes').set(declaration.name, declaration);
    const { live } = options;
    return {
      init: (value) => (declaration.initial === undefined ? (declaration.initial = value) : (declaration.initial as T)),
      get: live
        ? function (this: This): T {
            return live.read(this) as T;
          }
        : undefined,
      set(value) {
        writeProperty(this, declaration, value);
      },
    };
  };
}
