import { isRecord } from '../../../core/attributes/records.js';
import { causeOf } from '../../../core/diagnostics/problems.js';
import { Fields } from './fields.js';
import { folded, normalizeName } from './names.js';
import { addressesOf } from './paths.js';
import type { MapLoad } from './reading.js';

type Value = string | number | boolean;

/** A member of a class is named `stats.speed`, and an item of a list `loot.0`. */
export type Properties = ReadonlyMap<string, Value>;

const MAX_PROPERTY_DEPTH = 32;

function isValue(value: unknown): value is Value {
  return typeof value === 'string' || typeof value === 'number' || typeof value === 'boolean';
}

/**
 * The custom properties of a layer, a tile or an object.
 * @param base - The URL of the file that contains them, against which a `file` property is resolved.
 */
export function propertiesOf(owner: Fields, base: URL, loading: MapLoad): Properties {
  const properties = new Map<string, Value>();
  const addressOf = (name: string, path: string): string => {
    try {
      return addressesOf(path, base)[0].href;
    } catch (error) {
      loading.note(`the file property "${name}" of ${owner.where} is "${path}": ${causeOf(error)}`);
      return path;
    }
  };
  const add = (name: string, type: string, value: unknown, depth: number): void => {
    if (depth > MAX_PROPERTY_DEPTH) throw new Error(`its properties are more than ${MAX_PROPERTY_DEPTH} deep`);
    if (depth) loading.spend('bytes in its files', name.length);
    if (Array.isArray(value)) {
      value.forEach((item: unknown, i) => {
        const typed = new Fields(isRecord(item) ? item : { value: item }, owner.where);
        add(`${name}.${i}`, typed.keyword('type'), typed.raw('value'), depth + 1);
      });
    } else if (isRecord(value)) {
      for (const [member, inner] of Object.entries(value))
        add(`${name}.${normalizeName(member)}`, '', inner, depth + 1);
    } else if (typeof value === 'string' && type === 'file' && value.trim()) {
      properties.set(name, addressOf(name, value));
    } else if (typeof value === 'string' && type === 'color') {
      // Tiled writes a colour's alpha first, and CSS last.
      properties.set(name, value.trim().replace(/^#(\w\w)(\w{6})$/, '#$2$1'));
    } else if (isValue(value)) properties.set(name, value);
  };
  const saved = owner.raw('properties');
  if (isRecord(saved)) {
    // Tiled before 1.2 saves the values in one object, and their types in another.
    const types = owner.child('propertytypes');
    for (const [name, value] of Object.entries(saved)) add(normalizeName(name), types.keyword(name), value, 0);
  } else {
    for (const entry of owner.list('properties', 'property'))
      add(entry.name, entry.keyword('type'), entry.raw('value'), 0);
  }
  return properties;
}

/** The value of the custom property `solid`, or of `collides`, its usual name in Phaser. */
export function solidMarkOf(properties: Properties): boolean | undefined {
  const named = (wanted: string): Value | undefined =>
    properties.get(wanted) ?? [...properties].find(([name]) => folded(name) === wanted)?.[1];
  const mark = named('solid') ?? named('collides');
  return mark === undefined ? undefined : !/^(false|0)$/.test(folded(String(mark)));
}
