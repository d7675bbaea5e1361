import { strFromU8, strToU8 } from 'fflate';
import { isRecord } from '../../core/attributes/records.js';
import { causeOf } from '../../core/diagnostics/problems.js';
import { toValue, type Value } from '../../expressions/value.js';
import { ByteReader, ByteWriter } from '../files/bytes.js';
import { pack } from '../files/container.js';
import { unpack } from '../files/unpack.js';
import { readIdentity, writeIdentity, type Identity } from '../files/identity.js';
import { checkFrame } from './frame-codec.js';

// The contents of a recording. docs/file-formats.md describes their bytes.

/** Version 2 adds `values` and lines of sight. A recording with neither is written as version 1, which earlier releases play. */
const VERSION = 2;
/** Entry kinds, indexed by their number in a file. */
const KINDS = ['start', 'frames', 'check', 'values'] as const;
/** The largest value that the `seed` attribute accepts. */
const MAX_SEED = 1e9;
/** Two years of play at 60 steps per second. */
const MAX_STEPS = 4e9;

export type RecordingEntry =
  | { readonly kind: 'start'; readonly seed: number }
  | { readonly kind: 'frames'; readonly count: number; readonly frame: Uint8Array }
  | { readonly kind: 'check'; readonly hash: string }
  | { readonly kind: 'values'; readonly values: ReadonlyMap<string, Value> };

export interface RecordingFile {
  readonly identity: Identity;
  /** In steps. */
  readonly length: number;
  /** Kept as bytes, which need far less memory, and decoded during playback. */
  readonly entries: Uint8Array;
}

export function writeEntry(writer: ByteWriter, entry: RecordingEntry): void {
  writer.varint(KINDS.indexOf(entry.kind));
  if (entry.kind === 'start') writer.number(entry.seed);
  else if (entry.kind === 'check') writer.text(entry.hash);
  else if (entry.kind === 'values') writer.block(strToU8(JSON.stringify(Object.fromEntries(entry.values))));
  else {
    writer.varint(entry.count);
    writer.block(entry.frame);
  }
}

function readValues(bytes: Uint8Array): Map<string, Value> {
  const data: unknown = JSON.parse(strFromU8(bytes));
  if (!isRecord(data)) throw new Error('its stored values are not an object');
  return new Map(Object.entries(data).map(([key, value]) => [key, toValue(value) ?? null]));
}

export function readEntry(reader: ByteReader): RecordingEntry {
  const kind = KINDS[reader.varint(KINDS.length - 1, 'the kind of an entry')];
  if (kind === 'start') return { kind, seed: reader.number() };
  if (kind === 'check') return { kind, hash: reader.text() };
  if (kind === 'values') return { kind, values: readValues(reader.block()) };
  return { kind, count: reader.varint(), frame: reader.block() };
}

export function packRecording(identity: Identity, entries: Uint8Array, extended = false): Uint8Array<ArrayBuffer> {
  const writer = new ByteWriter();
  writeIdentity(writer, identity);
  writer.block(entries);
  return pack('recording', extended ? VERSION : 1, writer.written);
}

/** Validates every entry, so that playback cannot fail, and counts the steps. */
function lengthOf(entries: Uint8Array): number {
  const first = new ByteReader(entries);
  if (KINDS[entries[0]] === 'values') readEntry(first);
  if (KINDS[first.rest[0]] !== 'start') throw new Error('it has no start');
  let length = 0;
  for (const reader = new ByteReader(entries); !reader.done;) {
    const entry = readEntry(reader);
    if (entry.kind === 'frames') {
      checkFrame(entry.frame);
      length += entry.count;
      if (!entry.count || length > MAX_STEPS) throw new Error('a count of steps is out of range');
    } else if (entry.kind === 'start' && !(Number.isInteger(entry.seed) && Math.abs(entry.seed) <= MAX_SEED)) {
      throw new Error('a seed is out of range');
    }
  }
  return length;
}

/** Throws the cause if the file is not a complete recording. */
export async function openRecording(file: unknown): Promise<RecordingFile> {
  const reader = new ByteReader((await unpack(file, 'recording', VERSION)).contents);
  try {
    const [identity, entries] = [readIdentity(reader), reader.block()];
    reader.end();
    return { identity, entries, length: lengthOf(entries) };
  } catch (error) {
    throw new Error(`it is damaged: ${causeOf(error)}`, { cause: error });
  }
}
