import { mixBits } from '../../math/random.js';

const float = new Float64Array(1);
const halves = new Int32Array(float.buffer);
/** A NaN's bits depend on the engine, the processor and the operation that made it. */
const NAN_HALVES = [0, 0x7ff80000];
const START = [0x6a09e667, 0x3c6ef372];

enum TypeTag {
  Nothing = 1,
  Number,
  Truth,
  Text,
  Element,
  List,
  Record,
}

/** Whether a system's state is empty, so that the hash is the same whether or not the system exists yet. */
export function isBlank(state: unknown): boolean {
  if (state instanceof Map || state instanceof Set) return !state.size;
  if (typeof state !== 'object' || state === null) return !state;
  return !(state instanceof Element) && Object.values(state).every(isBlank);
}

/**
 * A 64-bit checksum of plain data. An element is hashed as its document index, which is the same in every copy of a
 * page.
 */
export class Hasher {
  readonly #indices: ReadonlyMap<unknown, number>;
  readonly #state = Int32Array.from(START);

  constructor(elements: readonly Element[]) {
    this.#indices = new Map(elements.map((element, index) => [element, index]));
  }

  add(value: unknown): void {
    if (typeof value === 'number') this.#number(value);
    else if (typeof value === 'boolean') this.#word(TypeTag.Truth, Number(value));
    else if (typeof value === 'string') this.addText(value);
    else if (typeof value !== 'object' || value === null) this.#word(TypeTag.Nothing, 0);
    else if (Array.isArray(value)) {
      this.#word(TypeTag.List, value.length);
      for (const item of value) this.add(item);
    } else if (value.constructor === Object) this.#entries(Object.entries(value));
    else if (value instanceof Map || value instanceof Set) this.#entries(value.entries());
    else if (value instanceof Element) this.#word(TypeTag.Element, this.#indices.get(value) ?? -1);
    else this.#entries(Object.entries(value));
  }

  toString(): string {
    return [...this.#state].map((word) => (word >>> 0).toString(16).padStart(8, '0')).join('');
  }

  protected addText(text: string): void {
    this.#word(TypeTag.Text, text.length);
    for (let i = 0; i < text.length; i += 2)
      this.#word(TypeTag.Text, text.charCodeAt(i) | (text.charCodeAt(i + 1) << 16));
  }

  /** Hashes each entry separately and sums the results, because insertion order is not part of the state. */
  #entries(entries: Iterable<[unknown, unknown]>): void {
    const state = this.#state;
    const [high, low] = [state[0], state[1]];
    let [highs, lows] = [0, 0];
    for (const [key, value] of entries) {
      if (typeof key === 'object' && key instanceof Element && !this.#indices.has(key)) continue;
      state[0] = START[0];
      state[1] = START[1];
      this.add(key);
      this.add(value);
      highs = (highs + state[0]) | 0;
      lows = (lows + state[1]) | 0;
    }
    state[0] = high;
    state[1] = low;
    this.#word(TypeTag.Record, highs);
    this.#word(TypeTag.Record, lows);
  }

  #number(value: number): void {
    float[0] = value + 0;
    if (Number.isNaN(value)) halves.set(NAN_HALVES);
    this.#word(TypeTag.Number, halves[0]);
    this.#word(TypeTag.Number, halves[1]);
  }

  #word(tag: TypeTag, word: number): void {
    const state = this.#state;
    state[1] = mixBits((state[1] ^ word) + tag);
    state[0] = mixBits(state[0] + Math.imul(word, 0x9e3779b1) + state[1]);
  }
}

/** Levels and maps make their addresses absolute. Only a file's name counts, so that a run is the same on any host. */
export class RunHasher extends Hasher {
  protected override addText(text: string): void {
    super.addText(text.includes('://') ? text.replace(/^[\w+.-]+:\/\/.*\//, '') : text);
  }
}
