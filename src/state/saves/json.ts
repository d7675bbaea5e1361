import { SchemaError } from './schema/schema.js';

/** Each array or object costs far more memory than its two bytes of JSON. */
const MAX_CONTAINERS = 1 << 25;
/** No real save is this deep, because writing it would overflow the stack. */
const MAX_DEPTH = 10_000;
const [QUOTE, BACKSLASH, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = new TextEncoder().encode('"\\[]{}');

function checkSize(bytes: Uint8Array): void {
  let [containers, depth] = [0, 0];
  for (let at = 0, quoted = false; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte === QUOTE) quoted = !quoted;
    else if (quoted) at += Number(byte === BACKSLASH);
    else if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) depth--;
    else if (byte === OPEN_LIST || byte === OPEN_OBJECT) {
      if (++depth > MAX_DEPTH) throw new SchemaError(`at most ${MAX_DEPTH} levels deep`);
      if (++containers > MAX_CONTAINERS) throw new SchemaError(`at most ${MAX_CONTAINERS} lists and objects`);
    }
  }
}

/** Parses a save's JSON. Input that would need too much memory is refused before parsing. */
export function parseContents(bytes: Uint8Array): unknown {
  checkSize(bytes);
  try {
    return JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes));
  } catch {
    throw new SchemaError('JSON in UTF-8');
  }
}
