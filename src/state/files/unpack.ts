import { refuseWebPage } from '../../assets/cache/download.js';
import { inflate } from '../../assets/formats/inflate.js';
import { checksumOf, KINDS, MAGIC, MAX_UNPACKED, OFFSET, TOO_LARGE, type ContainerKind } from './container.js';
import { chunksOf } from './file-source.js';

/** Deflate slightly enlarges incompressible data. */
const MAX_PACKED = MAX_UNPACKED * 1.001;

function joined(chunks: readonly Uint8Array[], length: number): Uint8Array<ArrayBuffer> {
  const all = new Uint8Array(length);
  let at = 0;
  for (const chunk of chunks) {
    all.set(chunk.subarray(0, length - at), at);
    at = Math.min(length, at + chunk.length);
  }
  return all;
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
