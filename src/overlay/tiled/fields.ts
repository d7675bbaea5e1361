import { refuseWebPage } from '../../assets/download.js';
import { causeOf } from '../../core/problems.js';

export type Properties = ReadonlyMap<string, string | number | boolean>;

function isRecord(value: unknown): value is Record<string, unknown> {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

/** One object of a Tiled file. A field of the wrong kind throws an error that says where it is. */
export class Fields {
  /** In words, like `layer "Ground"`. */
  readonly where: string;
  readonly #data: Record<string, unknown>;

  constructor(data: unknown, where: string) {
    if (!isRecord(data)) throw new Error(`${where} is not a JSON object`);
    this.#data = data;
    this.where = where;
  }

  raw(key: string): unknown {
    return this.#data[key] ?? undefined;
  }

  number(key: string, otherwise?: number): number {
    const value = this.raw(key) ?? otherwise;
    return typeof value === 'number' && Number.isFinite(value) ? value : this.#refuse(key, 'a number');
  }

  count(key: string, otherwise?: number): number {
    const value = this.raw(key) ?? otherwise;
    return Number.isInteger(value) && Number(value) > 0 ? Number(value) : this.#refuse(key, 'a whole number above 0');
  }

  text(key: string): string {
    const value = this.raw(key) ?? '';
    return typeof value === 'string' ? value : this.#refuse(key, 'text');
  }

  /** Tiled 1.9 alone saves an object's or a tile's class as `class`; the versions before and after it as `type`. */
  get className(): string {
    return this.text('class') || this.text('type');
  }

  child(key: string): Fields {
    return new Fields(this.raw(key) ?? {}, `"${key}" of ${this.where}`);
  }

  /** @param noun - What each item is. */
  list(key: string, noun: string, required = false): Fields[] {
    const items = this.raw(key) ?? (required ? undefined : []);
    if (!Array.isArray(items)) return this.#refuse(key, 'a list');
    return items.map((item: unknown, i) => {
      const name = isRecord(item) && typeof item.name === 'string' ? item.name : '';
      return new Fields(item, name ? `${noun} "${name}"` : `${noun} ${i + 1} of ${this.where}`);
    });
  }

  /** Its custom properties. Tiled before 1.2 saves them as one object. */
  get properties(): Properties {
    const saved = this.raw('properties');
    const entries = isRecord(saved)
      ? Object.entries(saved)
      : this.list('properties', 'property').map((entry) => [entry.text('name'), entry.#value] as const);
    return new Map(entries.filter((entry): entry is [string, string] => /^(str|num|boo)/.test(typeof entry[1])));
  }

  /** A property's value. Tiled writes a colour's alpha first, and CSS last. */
  get #value(): unknown {
    const value = this.raw('value');
    return this.raw('type') === 'color' ? String(value).replace(/^#(\w\w)(\w{6})$/, '#$2$1') : value;
  }

  #refuse(key: string, expected: string): never {
    const value = this.raw(key);
    if (value === undefined) throw new Error(`${this.where} has no "${key}"`);
    throw new Error(`"${key}" of ${this.where} is ${JSON.stringify(value).slice(0, 40)}, not ${expected}`);
  }
}

/** A file's text, without its byte-order mark. Windows tools also save UTF-16. */
export function textOf(bytes: ArrayBuffer, wanted: string): string {
  refuseWebPage(bytes, wanted);
  const [first, second] = new Uint8Array(bytes);
  const encoding = first === 0xff && second === 0xfe ? 'utf-16le' : first === 0xfe ? 'utf-16be' : 'utf-8';
  return new TextDecoder(encoding).decode(bytes);
}

export function isXml(text: string): boolean {
  return text.trimStart().startsWith('<');
}

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (error) {
    throw new Error(`it is not valid JSON (${causeOf(error)})`, { cause: error });
  }
}

/** The address of a file that another names. A path that was saved on Windows may have backslashes. */
export function beside(path: string, base: URL): URL {
  const relative = /^[a-z]{2,}:/i.test(path) ? path : path.replaceAll('\\', '/').replace(/[#?]/g, encodeURIComponent);
  const from = /^(data|blob):/.test(base.protocol) ? document.baseURI : base;
  if (!URL.canParse(relative, from)) throw new Error('that is not an address');
  return new URL(relative, from);
}

/** The alpha and the CSS colour of Tiled's `#RRGGBB` or `#AARRGGBB`. */
export function readTiledColor(text: string): { alpha: number; rgb: number[] } | null {
  const digits = /^#?([\da-f]{2})?([\da-f]{2})([\da-f]{2})([\da-f]{2})$/i.exec(text);
  if (!digits) return null;
  const [alpha, ...rgb] = digits.slice(1).map((pair: string | undefined) => parseInt(pair ?? 'ff', 16));
  return { alpha: alpha / 255, rgb };
}
