import { LARGEST_NUMBER } from '../../../core/attributes/numbers.js';
import { isRecord } from '../../../core/attributes/records.js';
import { clamp } from '../../../math/vector.js';
import { folded, normalizeName } from './names.js';

const MAX_SHOWN_LENGTH = 40;

/** Formats a value from a file, short enough for a message. */
export function shown(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.slice(0, MAX_SHOWN_LENGTH));
  return Array.isArray(value) ? 'a list' : isRecord(value) ? 'an object' : String(value);
}

/** One object of a Tiled file. A field of the wrong kind throws an error that says where it is. */
export class Fields {
  /** The object's location for messages, like `layer "Ground"`. */
  readonly where: string;
  readonly #data: Record<string, unknown>;
  readonly #defaults: Fields | undefined;

  /** @param defaults - Supplies the fields that `data` omits, as a template does for an object. */
  constructor(data: unknown, where: string, defaults?: Fields) {
    if (!isRecord(data)) throw new Error(`${where} is not a JSON object`);
    this.#data = data;
    this.#defaults = defaults;
    this.where = where;
  }

  over(defaults: Fields): Fields {
    return new Fields(this.#data, this.where, defaults);
  }

  raw(key: string): unknown {
    return this.#data[key] ?? this.#defaults?.raw(key);
  }

  /** Reads a finite number of any size, for values that are only identifiers. */
  id(key: string, otherwise?: number): number {
    const value = this.raw(key) ?? otherwise;
    return typeof value === 'number' && Number.isFinite(value) ? value : this.#refuse(key, 'a number');
  }

  /** Reads a number, clamped so that sums and products stay finite. */
  number(key: string, otherwise?: number): number {
    return clamp(this.id(key, otherwise), -LARGEST_NUMBER, LARGEST_NUMBER);
  }

  whole(key: string, least: number, otherwise?: number): number {
    const value = this.raw(key) ?? otherwise;
    const fits = Number.isInteger(value) && Number(value) >= least;
    return fits ? this.number(key, otherwise) : this.#refuse(key, `a whole number of ${least} or more`);
  }

  /** The object's global tile id (gid), with its flip flags, or 0. */
  get tile(): number {
    return this.id('gid', 0) >>> 0;
  }

  text(key: string): string {
    const value = this.raw(key) ?? '';
    return typeof value === 'string' ? value : this.#refuse(key, 'text');
  }

  /** Reads one of the format's keywords, in lower case. */
  keyword(key: string): string {
    const value = this.raw(key);
    return typeof value === 'string' ? folded(value) : '';
  }

  get name(): string {
    return normalizeName(this.text('name'));
  }

  /** Only Tiled 1.9 saves an object's or a tile's class as `class`. Earlier and later versions use `type`. */
  get className(): string {
    return normalizeName(this.text('class')) || normalizeName(this.text('type'));
  }

  child(key: string): Fields {
    return new Fields(this.raw(key) ?? {}, `"${key}" of ${this.where}`);
  }

  /** @param noun - What to call an item in messages. */
  list(key: string, noun: string, required = false): Fields[] {
    const items = this.raw(key) ?? (required ? undefined : []);
    if (!Array.isArray(items)) return this.#refuse(key, 'a list');
    return items.map((item: unknown, i) => {
      const name = isRecord(item) && typeof item.name === 'string' ? item.name : '';
      return new Fields(item, name ? `${noun} "${name}"` : `${noun} ${i + 1} of ${this.where}`);
    });
  }

  /** From 0 to 1. */
  get opacity(): number {
    return clamp(this.number('opacity', 1), 0, 1);
  }

  /** The alpha and the channels of a colour that is written `#RRGGBB` or `#AARRGGBB`. */
  color(key: string): { alpha: number; rgb: number[] } | null {
    const digits = /^#?([\da-f]{2})?([\da-f]{2})([\da-f]{2})([\da-f]{2})$/.exec(this.keyword(key));
    if (!digits) return null;
    const [alpha, ...rgb] = digits.slice(1).map((pair: string | undefined) => parseInt(pair ?? 'ff', 16));
    return { alpha: alpha / 255, rgb };
  }

  #refuse(key: string, expected: string): never {
    const value = this.raw(key);
    if (value === undefined) throw new Error(`${this.where} has no "${key}"`);
    throw new Error(`"${key}" of ${this.where} is ${shown(value)}, not ${expected}`);
  }
}
