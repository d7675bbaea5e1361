import { zlibSync } from 'fflate';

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

export const KINDS: readonly (ContainerKind | undefined)[] = [undefined, 'save', 'recording'];
export const MAGIC = new TextEncoder().encode('HYSTAGE\n');
export const OFFSET = { kind: 8, version: 10, unpacked: 12, packed: 16, checksum: 20, contents: 24 };
const MAX_MEGABYTES = 256;
export const MAX_UNPACKED = MAX_MEGABYTES * 1024 * 1024;
export const TOO_LARGE = `it is larger than ${MAX_MEGABYTES} MB when unpacked`;

const CRC_TABLE = Uint32Array.from({ length: 256 }, (_, byte) => {
  for (let bit = 0; bit < 8; bit++) byte = byte & 1 ? 0xedb88320 ^ (byte >>> 1) : byte >>> 1;
  return byte;
});

export function checksumOf(file: Uint8Array): number {
  let crc = -1;
  for (const part of [file.subarray(0, OFFSET.checksum), file.subarray(OFFSET.contents)]) {
    for (let i = 0; i < part.length; i++) crc = CRC_TABLE[(crc ^ part[i]) & 255] ^ (crc >>> 8);
  }
  return ~crc >>> 0;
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
