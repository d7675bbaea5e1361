import { zlibSync } from 'fflate';
import { refuseWebPage } from '../../assets/cache/download.js';
import { inflate } from '../../assets/formats/inflate.js';
import { chunksOf } from './file-source.js';

export type { FileSource } from './file-source.js';

// The envelope of saves and recordings. It never changes, so that every release can tell what a file is; the version
// in it is that of the contents. Numbers are little-endian.
//
//    0  8 bytes  "HYSTAGE" and a line feed
//    8  u16      kind: 1 save, 2 recording
//   10  u16      version of that kind's format, from 1
//   12  u32      length of the contents, unpacked
//   16  u32      length of the contents, packed
//   20  u32      CRC-32 of bytes 0 to 19 and the packed contents
//   24           the contents, packed with zlib's deflate

export type ContainerKind = 'save' | 'recording';

const KINDS: readonly (ContainerKind | undefined)[] = [undefined, 'save', 'recording'];
const MAGIC = new TextEncoder().encode('HYSTAGE\n');
const OFFSET = { kind: 8, version: 10, unpacked: 12, packed: 16, checksum: 20, contents: 24 };
const MAX_MEGABYTES = 256;
const MAX_UNPACKED = MAX_MEGABYTES * 1024 * 1024;
/** Deflate slightly enlarges incompressible data. */
const MAX_PACKED = MAX_UNPACKED * 1.001;
const TOO_LARGE = `it is larger than ${MAX_MEGABYTES} MB when unpacked`;

const CRC_TABLE = Uint32Array.from({ length: 256 }, (_, byte) => {
  for (let bit = 0; bit < 8; bit++) byte = byte & 1 ? 0xedb88320 ^ (byte >>> 1) : byte >>> 1;
  return byte;
});

function checksumOf(file: Uint8Array): number {
  let crc = -1;
  for (const part of [file.subarray(0, OFFSET.checksum), file.subarray(OFFSET.contents)]) {
    for (let i = 0; i < part.length; i++) crc = CRC_TABLE[(crc ^ part[i]) & 255] ^ (crc >>> 8);
  }
  return ~crc >>> 0;
}

function joined(chunks: readonly Uint8Array[], length: number): Uint8Array<ArrayBuffer> {
  const all = new Uint8Array(length);
  let at = 0;
  for (const chunk of chunks) {
    all.set(chunk.subarray(0, length - at), at);
    at = Math.min(length, at + chunk.length);
  }
  return all;
}

/**
 * Wraps contents as a file, and throws if they are too large to be opened again. It is synchronous, because a page that
 * is closing runs no further task.
 */
export function pack(kind: ContainerKind, version: number, contents: Uint8Array): Uint8Array<ArrayBuffer> {
  if (contents.length > MAX_UNPACKED) throw new Error(TOO_LARGE);
  const packed = zlibSync(contents, { level: 4 });
  const file = new Uint8Array(OFFSET.contents + packed.length);
  const header = new DataView(file.buffer);
  file.set(MAGIC);
  file.set(packed, OFFSET.contents);
  header.setUint16(OFFSET.kind, KINDS.indexOf(kind), true);
  header.setUint16(OFFSET.version, version, true);
  header.setUint32(OFFSET.unpacked, contents.length, true);
  header.setUint32(OFFSET.packed, packed.length, true);
  header.setUint32(OFFSET.checksum, checksumOf(file), true);
  return file;
}

/** The length of the whole file, from its header; undefined if the header is incomplete. */
function lengthOf(start: Uint8Array<ArrayBuffer>, kind: ContainerKind): number | undefined {
  if (start.subarray(0, MAGIC.length).some((byte, i) => byte !== MAGIC[i])) {
    refuseWebPage(start.buffer, `a ${kind}`);
    throw new Error(`it is not a hybrid-stage ${kind}`);
  }
  if (start.length < OFFSET.contents) return undefined;
  const packed = new DataView(start.buffer).getUint32(OFFSET.packed, true);
  if (packed > MAX_PACKED) throw new Error(TOO_LARGE);
  return OFFSET.contents + packed;
}

/** Reads no further than the header says, so a large foreign file or an endless download costs nothing. */
async function read(source: unknown, kind: ContainerKind): Promise<Uint8Array<ArrayBuffer>> {
  const chunks: Uint8Array[] = [];
  let have = 0;
  let length: number | undefined;
  for await (const chunk of chunksOf(source)) {
    chunks.push(chunk);
    have += chunk.length;
    length ??= lengthOf(joined(chunks, Math.min(have, OFFSET.contents)), kind);
    if (length !== undefined && have > length) throw new Error('it is damaged: there are bytes after its end');
  }
  if (!have) throw new Error('it is empty');
  if (have !== length) throw new Error(`it is cut off after ${have}${length ? ` of ${length}` : ''} bytes`);
  return joined(chunks, length);
}

/**
 * Opens a file, given as a `FileSource` or a promise of one. Unless it is a complete file of that kind, in a version up
 * to `newest`, this throws an error whose message is the cause: "it is cut off after 10 of 300 bytes".
 */
export async function unpack(
  source: unknown,
  kind: ContainerKind,
  newest: number,
): Promise<{ version: number; contents: Uint8Array<ArrayBuffer> }> {
  const file = await read(source, kind);
  const header = new DataView(file.buffer);
  if (header.getUint32(OFFSET.checksum, true) !== checksumOf(file))
    throw new Error('it is damaged: its checksum is wrong');
  const found = KINDS[header.getUint16(OFFSET.kind, true)];
  if (found !== kind) throw new Error(`it is ${found ? `a ${found}` : 'another kind of file'}, not a ${kind}`);
  const version = header.getUint16(OFFSET.version, true);
  if (!version) throw new Error('it is damaged: it has no format version');
  if (version > newest) {
    throw new Error(`it is from a newer release: its format is version ${version}, and this one reads up to ${newest}`);
  }
  const length = header.getUint32(OFFSET.unpacked, true);
  if (length > MAX_UNPACKED) throw new Error(TOO_LARGE);
  const contents = await inflate(file.subarray(OFFSET.contents), 'deflate', length).catch(() => null);
  if (contents?.length !== length) throw new Error('it is damaged: its contents do not unpack to their stated size');
  return { version, contents };
}
