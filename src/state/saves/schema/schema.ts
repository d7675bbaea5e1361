import { clamp } from '../../../math/vector.js';

/** Gives each element its number in the file's table. */
export interface WriteContext {
  numberOf(element: Element): number;
}

/** Resolves element numbers from the file's table. Throws `SchemaError` for a number that is not in it. */
export interface ReadContext {
  /** Whether a page element was unknown to the saved game, because it is new or was disabled in the markup. */
  isNew(element: Element): boolean;
  tagOf(number: unknown): string;
  /** Null for an element that the page no longer has. */
  elementOf(number: unknown): Element | null;
}

/** Describes one piece of a save: how it is written as JSON, and how it is validated and read back. */
export interface Schema<T> {
  write(value: T, context: WriteContext): unknown;
  read(json: unknown, context: ReadContext): T;
}

export type Described<S> = S extends Schema<infer T> ? T : never;

const MAX_PATH_KEYS = 12;

/** A value that does not match its schema, with the path of keys that leads to it. */
export class SchemaError extends Error {
  readonly path: (string | number)[] = [];

  get description(): string {
    const path = this.path.slice(0, MAX_PATH_KEYS).join('.') + (this.path.length > MAX_PATH_KEYS ? '…' : '');
    return `${path || 'all of it'} should be ${this.message}`;
  }
}

/** When this is thrown, the nearest `list` omits its item, or the nearest `nullable` reads as null. */
export const MISSING = new Error('the page has no such element');

/** Runs `work`, and prepends `key` to the path of any `SchemaError` that it throws. */
export function atKey<T>(key: string | number, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (error instanceof SchemaError) error.path.unshift(key);
    throw error;
  }
}

function unlessMissing<T, Else>(work: () => T, otherwise: Else): T | Else {
  try {
    return work();
  } catch (error) {
    if (error === MISSING) return otherwise;
    throw error;
  }
}

export function fieldsOf(json: unknown): Record<string, unknown> {
  if (typeof json !== 'object' || json === null || Array.isArray(json)) throw new SchemaError('an object');
  return json as Record<string, unknown>;
}

/** A schema that also requires the values that it reads to pass `test`. */
export function refine<T>(schema: Schema<T>, expected: string, test: (value: T) => boolean): Schema<T> {
  return transform(
    schema,
    (value: T) => value,
    (value) => {
      if (test(value)) return value;
      throw new SchemaError(expected);
    },
  );
}

/** A schema for something that is stored in another shape. */
export function transform<Stored, T>(
  schema: Schema<Stored>,
  store: (value: T) => Stored,
  restore: (stored: Stored) => T,
): Schema<T> {
  return {
    write: (value, context) => schema.write(store(value), context),
    read: (json, context) => restore(schema.read(json, context)),
  };
}

export function plain<T>(expected: string, test: (json: unknown) => boolean): Schema<T> {
  return refine<T>({ write: (value) => value, read: (json) => json as T }, expected, test);
}

export const flag = plain<boolean>('true or false', (json) => typeof json === 'boolean');
export const text = plain<string>('text', (json) => typeof json === 'string');
/** A finite number. Reading clamps it to ±2⁵³, so that its products stay finite. */
export const number = transform(
  plain<number>('a number', Number.isFinite),
  (value: number) => value,
  (value) => clamp(value, Number.MIN_SAFE_INTEGER, Number.MAX_SAFE_INTEGER),
);
export const nonNegative = refine(number, 'a number of 0 or more', (value) => value >= 0);
export const count = refine(nonNegative, 'a whole number', Number.isInteger);

export function oneOf<const T>(...choices: T[]): Schema<T> {
  return plain(`one of ${choices.join(', ')}`, (json) => choices.includes(json as T));
}

export function nullable<T>(schema: Schema<T>): Schema<T | null> {
  return {
    write: (value, context) => (value === null ? null : schema.write(value, context)),
    read: (json, context) => (json === null ? null : unlessMissing(() => schema.read(json, context), null)),
  };
}

/** A field that may be absent. Any field that a later release adds must be optional. */
export function optional<T>(schema: Schema<T>): Schema<T | undefined> {
  return {
    write: (value, context) => (value === undefined ? undefined : schema.write(value, context)),
    read: (json, context) => (json === undefined ? undefined : schema.read(json, context)),
  };
}

/** A number, with null for Infinity. */
export const numberOrInfinity = transform(
  nullable(nonNegative),
  (value: number) => (value === Infinity ? null : value),
  (stored) => stored ?? Infinity,
);

export function list<T>(item: Schema<T>): Schema<readonly T[]> {
  return {
    write: (values, context) => values.map((value, i) => atKey(i, () => item.write(value, context))),
    read(json, context) {
      if (!Array.isArray(json)) throw new SchemaError('a list');
      return json.flatMap((part, i) => unlessMissing(() => [atKey(i, () => item.read(part, context))], []));
    },
  };
}

/** An object with just these fields. Other fields are not written, and are ignored when reading. */
export function record<T extends object>(fields: { readonly [Key in keyof T]: Schema<T[Key]> }): Schema<T> {
  const schemas = Object.entries<Schema<unknown>>(fields);
  const each = (from: object, convert: (schema: Schema<unknown>, part: unknown) => unknown): T => {
    const to: Record<string, unknown> = {};
    for (const [key, schema] of schemas) {
      const part = unlessMissing(() => atKey(key, () => convert(schema, Reflect.get(from, key))), MISSING);
      if (part !== undefined) to[key] = part;
    }
    // Throw only now, so that the other fields are validated too.
    if (Object.values(to).includes(MISSING)) throw MISSING;
    return to as T;
  };
  return {
    write: (value, context) => each(value, (schema, part) => schema.write(part, context)),
    read: (json, context) => each(fieldsOf(json), (schema, part) => schema.read(part, context)),
  };
}

/** A map with arbitrary string keys, stored as an object. */
export function named<T>(item: Schema<T>): Schema<ReadonlyMap<string, T>> {
  return {
    write: (values, context) =>
      Object.fromEntries([...values].map(([key, value]) => [key, atKey(key, () => item.write(value, context))])),
    read: (json, context) =>
      new Map(Object.entries(fieldsOf(json)).map(([key, part]) => [key, atKey(key, () => item.read(part, context))])),
  };
}

/** An element of the given class, stored as its number in the file's table. */
export function element<T extends Element>(type: abstract new () => T): Schema<T> {
  return {
    write: (value, context) => context.numberOf(value),
    read(json, context) {
      const tag = context.tagOf(json);
      const defined = customElements.get(tag);
      if (defined && defined !== (type as unknown) && !(defined.prototype instanceof type))
        throw new SchemaError(`another kind of element than <${tag}>`);
      const found = context.elementOf(json);
      if (found instanceof type) return found;
      throw MISSING;
    },
  };
}

/** Any element, including ordinary HTML. This avoids the `Element` global, which does not exist on a server. */
export const anyElement: Schema<Element> = {
  write: (value, context) => context.numberOf(value),
  read(json, context) {
    const found = context.elementOf(json);
    if (found) return found;
    throw MISSING;
  },
};

/** A map keyed by element, stored as a list of objects that each have an `element` and these fields. */
export function byElement<Key, T extends object>(
  key: Schema<Key>,
  fields: { readonly [Name in keyof T]: Schema<T[Name]> },
): Schema<ReadonlyMap<Key, T>> {
  const row = record<T & { element: Key }>({ element: key, ...fields } as never);
  return transform(
    list(row),
    (map: ReadonlyMap<Key, T>) => [...map].map(([element, value]) => ({ ...value, element })),
    (rows) => new Map(rows.map(({ element, ...value }) => [element, value as T])),
  );
}

/** A map from element to one value, stored as a list of objects with an `element` and the field `name`. */
export function perElement<Key, T>(key: Schema<Key>, name: string, value: Schema<T>): Schema<ReadonlyMap<Key, T>> {
  return transform(
    byElement<Key, Record<string, T>>(key, { [name]: value }),
    (map: ReadonlyMap<Key, T>) => new Map([...map].map(([element, part]) => [element, { [name]: part }])),
    (rows) => new Map([...rows].map(([element, row]) => [element, row[name]])),
  );
}

export function setOf<T>(item: Schema<T>): Schema<ReadonlySet<T>> {
  return transform(
    list(item),
    (set: ReadonlySet<T>) => [...set],
    (items) => new Set(items),
  );
}
