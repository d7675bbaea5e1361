/**
 * Identifies a slot and its owner. Its JSON is the save's key in storage, so slots can be listed without reading them.
 */
export interface SlotHeader {
  readonly name: string;
  /** The stage's `save-key`. */
  readonly key: string | null;
  /** The stage's id. */
  readonly id: string;
  /** The stage's index among those on its page, or null if it is not known. */
  readonly index: number | null;
  /** The addresses at which the game was played, from `gameAddress`. The first is where the stage was connected. */
  readonly addresses: readonly string[];
  /** A checksum of the page's whole query, or null if it is not known. */
  readonly query: string | null;
  /** When it was saved, in milliseconds since 1970. */
  readonly time: number;
}

/** Headers of other versions are ignored. Version 1 had no header: see `database.ts`. */
const VERSION = 2;

export function writeHeader(header: SlotHeader): string {
  return JSON.stringify({ version: VERSION, ...header });
}

export function readHeader(text: string): SlotHeader | null {
  try {
    const { version, ...header } = JSON.parse(text) as SlotHeader & { version: unknown };
    return version === VERSION && Array.isArray(header.addresses) ? header : null;
  } catch {
    return null;
  }
}
