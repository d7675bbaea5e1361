/** A range of a file's text. */
export interface Span {
  readonly start: number;
  readonly end: number;
}

/** A part of the new file: a range of the old one, or new text. */
export type Piece = Span | string;

const BYTE_ORDER_MARKS: readonly (readonly [string, readonly number[]])[] = [
  ['utf-8', [0xef, 0xbb, 0xbf]],
  ['utf-16le', [0xff, 0xfe]],
  ['utf-16be', [0xfe, 0xff]],
];

/** White space and HTML's punctuation. In the encodings that extend ASCII, these bytes are never part of a letter. */
const isDelimiter = (code: number): boolean => code < 0x30 || (code >= 0x3a && code < 0x40);

/** A file's text and layout. A new file is built from the old one's bytes, so even those that cannot be decoded survive. */
export class SourceText {
  readonly text: string;
  readonly lineEnd: string;
  /** One level of indentation. */
  readonly indentUnit: string;
  /** Whether every browser will read new letters beyond ASCII rightly. If not, they are written as references. */
  readonly takesUnicode: boolean;
  readonly #bytes: Uint8Array;
  readonly #encoding: string;
  readonly #markLength: number;

  /** @param encoding - How the browser has read the file. A byte-order mark overrules it. */
  constructor(bytes: Uint8Array, encoding: string, isPage: boolean) {
    const marked = BYTE_ORDER_MARKS.find(([, mark]) => mark.every((byte, i) => bytes[i] === byte));
    const decoder = new TextDecoder(marked?.[0] ?? encoding);
    const text = (this.text = decoder.decode(bytes));
    this.#bytes = bytes;
    this.#encoding = decoder.encoding;
    this.#markLength = marked?.[1].length ?? 0;
    this.lineEnd = /\r\n|\r|\n/.exec(text)?.[0] ?? '\n';
    this.indentUnit = /^(\t| +)</m.exec(text)?.[1].slice(0, 4) ?? '  ';
    // A page of plain ASCII that declares nothing is read in whatever encoding its server names.
    const isKnown = marked !== undefined || !isPage || /[\u0080-\uffff]|<meta[^>]+charset/i.test(text);
    this.takesUnicode = isKnown && this.#encoding.startsWith('utf-');
  }

  /** The white space before an offset, if nothing else is before it on its line. */
  indentAt(offset: number): string | null {
    let start = offset;
    while (this.text[start - 1] === ' ' || this.text[start - 1] === '\t') start--;
    return start === 0 || /[\r\n]/.test(this.text[start - 1]) ? this.text.slice(start, offset) : null;
  }

  /** What a sticky pattern matches at an offset. */
  matchAt(pattern: RegExp, offset: number): string | undefined {
    pattern.lastIndex = offset;
    return pattern.exec(this.text)?.[0];
  }

  /** Joins pieces into a file. Each span must begin and end beside white space or punctuation. */
  encode(pieces: readonly Piece[]): Uint8Array<ArrayBuffer> {
    const offsetOf = this.#byteOffsets();
    const parts = [{ start: -1, end: 0 }, ...pieces].map((piece) =>
      typeof piece === 'string'
        ? this.#encodeNew(piece)
        : this.#bytes.subarray(piece.start < 0 ? 0 : offsetOf(piece.start), offsetOf(piece.end)),
    );
    const bytes = new Uint8Array(parts.reduce((sum, { length }) => sum + length, 0));
    let at = 0;
    for (const part of parts) {
      bytes.set(part, at);
      at += part.length;
    }
    return bytes;
  }

  #encodeNew(text: string): Uint8Array {
    if (!this.#encoding.startsWith('utf-16')) return new TextEncoder().encode(text);
    const units = new DataView(new ArrayBuffer(2 * text.length));
    for (let i = 0; i < text.length; i++) units.setUint16(2 * i, text.charCodeAt(i), this.#encoding === 'utf-16le');
    return new Uint8Array(units.buffer);
  }

  /** Maps offsets in the text to offsets in the bytes, by pairing the delimiters of the two. */
  #byteOffsets(): (offset: number) => number {
    const [text, bytes, first] = [this.text, this.#bytes, this.#markLength];
    if (this.#encoding.startsWith('utf-16')) return (offset) => first + 2 * offset;
    const offsets = new Uint32Array(text.length + 1);
    offsets[0] = first;
    for (let i = 0, at = first; i < text.length; i++) {
      if (!isDelimiter(text.charCodeAt(i))) continue;
      while (at < bytes.length && !isDelimiter(bytes[at])) at++;
      if (bytes[at] !== text.charCodeAt(i)) throw new Error(`it is in ${this.#encoding}; save it as UTF-8 first`);
      offsets[i] = at;
      offsets[i + 1] = ++at;
    }
    offsets[text.length] = bytes.length;
    return (offset) => offsets[offset];
  }
}
