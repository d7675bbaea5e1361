// The binary encoding that recordings and packets use. docs/file-formats.md describes the format.

/** Multiples of 1/64, such as key states and headings, are stored in a compact fixed-point form. */
const FIXED_POINT_SCALE = 64;
const MAX_FIXED_POINT = 1e12;
const MAX_TEXT_BYTES = 4096;
/** A number begins with a varint tag. From `FixedPoint` up, the tag also encodes the value. */
enum NumberTag {
  Double,
  Single,
  FixedPoint,
}

const encoder = new TextEncoder();
const decoder = new TextDecoder('utf-8', { fatal: true, ignoreBOM: true });

export class ByteWriter {
  #bytes = new Uint8Array(64);
  #length = 0;

  /** A copy of what has been written. */
  get written(): Uint8Array<ArrayBuffer> {
    return this.#bytes.slice(0, this.#length);
  }

  /** An unsigned integer up to 2⁵³ − 1, seven bits per byte. */
  varint(value: number): void {
    for (; value > 127; value = Math.floor(value / 128)) this.#reserve(1)[0] = (value % 128) + 128;
    this.#reserve(1)[0] = value;
  }

  /** Any finite number, exactly. */
  number(value: number): void {
    const scaled = value * FIXED_POINT_SCALE;
    if (Number.isInteger(scaled) && Math.abs(scaled) < MAX_FIXED_POINT && !Object.is(value, -0)) {
      this.varint(NumberTag.FixedPoint + (scaled < 0 ? -2 * scaled - 1 : 2 * scaled));
      return;
    }
    const single = Math.fround(value) === value;
    this.varint(single ? NumberTag.Single : NumberTag.Double);
    viewOf(this.#reserve(single ? 4 : 8))[single ? 'setFloat32' : 'setFloat64'](0, value, true);
  }

  text(value: string): void {
    this.block(encoder.encode(value));
  }

  /** Length-prefixed bytes. */
  block(bytes: Uint8Array): void {
    this.varint(bytes.length);
    this.#reserve(bytes.length).set(bytes);
  }

  list<T>(items: readonly T[], write: (item: T) => void): void {
    this.varint(items.length);
    for (const item of items) write(item);
  }

  #reserve(count: number): Uint8Array {
    if (this.#length + count > this.#bytes.length) {
      const larger = new Uint8Array(2 * (this.#length + count));
      larger.set(this.#bytes);
      this.#bytes = larger;
    }
    return this.#bytes.subarray(this.#length, (this.#length += count));
  }
}

/** Reads untrusted bytes. Invalid data throws an error whose message is the cause. */
export class ByteReader {
  readonly #bytes: Uint8Array;
  #at = 0;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
  }

  get done(): boolean {
    return this.#at === this.#bytes.length;
  }

  /** The unread bytes. */
  get rest(): Uint8Array {
    return this.#bytes.subarray(this.#at);
  }

  /** @param what - Names the value in the error if it exceeds `max`. */
  varint(max = Number.MAX_SAFE_INTEGER, what = 'a number'): number {
    let value = 0;
    for (let unit = 1; unit <= Number.MAX_SAFE_INTEGER; unit *= 128) {
      const byte = this.#bytes[this.#skip(1)];
      value += (byte % 128) * unit;
      if (value > max) break;
      if (byte < 128) return value;
    }
    throw new Error(`${what} is out of range`);
  }

  /** Always finite. */
  number(): number {
    const tag = this.varint() as NumberTag;
    if (tag >= NumberTag.FixedPoint) {
      const zigzag = tag - NumberTag.FixedPoint;
      return (zigzag % 2 ? -(zigzag + 1) / 2 : zigzag / 2) / FIXED_POINT_SCALE;
    }
    const single = tag === NumberTag.Single;
    const value = viewOf(this.#take(single ? 4 : 8))[single ? 'getFloat32' : 'getFloat64'](0, true);
    if (!Number.isFinite(value)) throw new Error('a number is not finite');
    return value;
  }

  text(): string {
    const bytes = this.#take(this.varint(MAX_TEXT_BYTES, 'the length of a name'));
    try {
      return decoder.decode(bytes);
    } catch (error) {
      throw new Error('a name is not UTF-8', { cause: error });
    }
  }

  /** A view of the bytes, not a copy. */
  block(): Uint8Array {
    return this.#take(this.varint());
  }

  list<T>(max: number, what: string, read: () => T): T[] {
    const items: T[] = [];
    for (let left = this.varint(max, `the number of ${what}`); left; left--) items.push(read());
    return items;
  }

  /** Throws if any bytes are unread. */
  end(): void {
    if (!this.done) throw new Error('there are bytes left over');
  }

  #take(count: number): Uint8Array {
    return this.#bytes.subarray(this.#skip(count), this.#at);
  }

  /** Advances by `count` bytes, and returns the offset at which they begin. */
  #skip(count: number): number {
    if (count > this.#bytes.length - this.#at) throw new Error('it ends too soon');
    return (this.#at += count) - count;
  }
}

function viewOf({ buffer, byteOffset, byteLength }: Uint8Array): DataView {
  return new DataView(buffer, byteOffset, byteLength);
}

export function sameBytes(a: Uint8Array, b: Uint8Array): boolean {
  return a.length === b.length && a.every((byte, i) => byte === b[i]);
}
