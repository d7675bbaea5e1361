import { scramble } from '../math/random.js';

const float = new Float64Array(1);
const halves = new Uint32Array(float.buffer);
/** A NaN's bits depend on the engine, the processor and the sum that made it. */
const NAN_HALVES = [0, 0x7ff80000];

enum Mark {
  Nothing = 1,
  Number,
  Text,
  Element,
  List,
  Record,
}

/** Whether a system's state says nothing, so that it makes no difference whether the system exists yet. */
export function isBlank(state: unknown): boolean {
  if (state instanceof Map || state instanceof Set) return !state.size;
  if (typeof state !== 'object' || state === null) return !state;
  return !(state instanceof Element) && Object.values(state).every(isBlank);
}

/** Numbers before text. Given an order that contradicts itself, each engine's sort goes its own way. */
function compareKeys(a: number | string, b: number | string): number {
  if (typeof a !== typeof b) return typeof a === 'number' ? -1 : 1;
  return a < b ? -1 : Number(a > b);
}

/** A 64-bit checksum of plain data. An element counts as its place in the stage, which every copy of a page shares. */
export class Hasher {
  readonly #places: ReadonlyMap<unknown, number>;
  #high = 0x6a09e667;
  #low = 0x3c6ef372;

  constructor(elements: readonly Element[]) {
    this.#places = new Map(elements.map((element, index) => [element, index]));
  }

  add(value: unknown): void {
    if (typeof value === 'number' || typeof value === 'boolean') {
      float[0] = Number(value) + 0;
      if (Number.isNaN(value)) halves.set(NAN_HALVES);
      this.#words(Mark.Number, halves[0]);
      this.#words(Mark.Number, halves[1]);
    } else if (typeof value === 'string') {
      this.#words(Mark.Text, value.length);
      for (let i = 0; i < value.length; i++) this.#words(Mark.Text, value.charCodeAt(i));
    } else if (typeof value !== 'object' || value === null) this.#words(Mark.Nothing, 0);
    else if (value instanceof Element) this.#words(Mark.Element, this.#places.get(value) ?? -1);
    else if (Array.isArray(value)) {
      this.#words(Mark.List, value.length);
      for (const item of value) this.add(item);
    } else if (value instanceof Set) this.#entries([...(value as Set<unknown>)].map((key) => [key, true]));
    else this.#entries(value instanceof Map ? [...(value as Map<unknown, unknown>)] : Object.entries(value));
  }

  toString(): string {
    return [this.#high, this.#low].map((word) => word.toString(16).padStart(8, '0')).join('');
  }

  /** Sorted, since the order in which entries were added is no part of the state. */
  #entries(entries: [unknown, unknown][]): void {
    const order = (key: unknown): number | string =>
      this.#places.get(key) ?? (typeof key === 'string' ? key : Number(key) || 0);
    const kept = entries.filter(([key]) => !(key instanceof Element) || this.#places.has(key));
    kept.sort(([a], [b]) => compareKeys(order(a), order(b)));
    this.#words(Mark.Record, kept.length);
    for (const entry of kept) this.add(entry);
  }

  #words(mark: Mark, word: number): void {
    this.#low = scramble((this.#low ^ word) + mark);
    this.#high = scramble(this.#high + Math.imul(word, 0x9e3779b1) + this.#low);
  }
}
