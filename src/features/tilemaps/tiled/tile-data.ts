import { inflate } from '../../../assets/formats/inflate.js';
import { shown, type Fields } from './fields.js';
import { unzstd } from './zstd.js';

const BYTES_PER_TILE = 4;

type Unpacker = (packed: Uint8Array<ArrayBuffer>, most: number) => Promise<Uint8Array | null> | Uint8Array | null;

const UNPACKERS = new Map<string, Unpacker>([
  ['', (bytes) => bytes],
  ['zlib', (bytes, most) => inflate(bytes, 'deflate', most)],
  ['gzip', (bytes, most) => inflate(bytes, 'gzip', most)],
  ['zstd', unzstd],
]);

/** Decodes and decompresses a layer's data. Null if it unpacks to more than `length` bytes. */
async function bytesOf(text: string, layer: Fields, length: number): Promise<Uint8Array | null> {
  const compression = layer.keyword('compression');
  const unpack = UNPACKERS.get(compression);
  if (!unpack) throw new Error(`${layer.where} has the unknown compression ${shown(compression)}`);
  try {
    const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
    return await unpack(bytes, length);
  } catch (error) {
    throw new Error(`the data of ${layer.where} is not valid ${`${compression} base64`.trim()}`, { cause: error });
  }
}

/** The tile numbers of a layer, or of one chunk of it, row by row. */
export async function readTileData(chunk: Fields, layer: Fields, width: number, height: number): Promise<Uint32Array> {
  const data = chunk.raw('data');
  const count = width * height;
  const mismatch = (found: string | number): Error =>
    new Error(`${layer.where} has ${found} tiles, and its size of ${width} × ${height} needs ${count}`);
  if (typeof data === 'string') {
    const bytes = await bytesOf(data, layer, count * BYTES_PER_TILE);
    if (!bytes || bytes.length > count * BYTES_PER_TILE) throw mismatch('too many');
    if (bytes.length < count * BYTES_PER_TILE) throw mismatch(Math.floor(bytes.length / BYTES_PER_TILE));
    const view = new DataView(bytes.buffer, bytes.byteOffset);
    return new Uint32Array(count).map((_, i) => view.getUint32(i * BYTES_PER_TILE, true));
  }
  if (!Array.isArray(data)) throw new Error(`${layer.where} has no "data"`);
  if (data.length !== count) throw mismatch(data.length);
  const bad = data.findIndex((number: unknown) => typeof number !== 'number' || number !== number >>> 0);
  if (bad >= 0) throw new Error(`${layer.where} has ${shown(data[bad])} where a tile's number should be`);
  return Uint32Array.from(data as number[]);
}
