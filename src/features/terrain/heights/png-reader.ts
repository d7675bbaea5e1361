import { decode, hasPngSignature, type DecodedPng } from 'fast-png';
import { download, refuseWebPage } from '../../../assets/cache/download.js';
import { inflate } from '../../../assets/formats/inflate.js';
import type { Samples } from './grid.js';

/** The most pixels along a side. docs/limits.md lists it. */
const MAX_SIDE = 4097;
const SIGNATURE_BYTES = 8;
/** A chunk's length, type and checksum. */
const FRAME_BYTES = 12;
/** By colour type. */
const CHANNELS = [1, 0, 3, 1, 2, 0, 4];
/** The first column and row of each pass of an interlaced picture, and its steps. */
const PASSES = [
  [0, 0, 8, 8],
  [4, 0, 8, 8],
  [0, 4, 4, 8],
  [2, 0, 4, 4],
  [0, 2, 2, 4],
  [1, 0, 2, 2],
  [0, 1, 1, 2],
];
const DAMAGED = 'it is a damaged or incomplete PNG';

interface Chunk {
  readonly type: string;
  /** With its frame. */
  readonly bytes: Uint8Array;
}

function chunksOf(file: Uint8Array): Chunk[] {
  const view = new DataView(file.buffer, file.byteOffset);
  const chunks: Chunk[] = [];
  for (let at = SIGNATURE_BYTES; chunks.at(-1)?.type !== 'IEND';) {
    const end = at + FRAME_BYTES + (at + FRAME_BYTES <= file.length ? view.getUint32(at) : 0);
    if (end > file.length) throw new Error(DAMAGED);
    chunks.push({ type: String.fromCharCode(...file.subarray(at + 4, at + 8)), bytes: file.subarray(at, end) });
    at = end;
  }
  return chunks;
}

function join(parts: readonly Uint8Array[]): Uint8Array<ArrayBuffer> {
  const whole = new Uint8Array(parts.reduce((sum, { length }) => sum + length, 0));
  let end = 0;
  for (const part of parts) whole.set(part, (end += part.length) - part.length);
  return whole;
}

/** Checks the header, and returns how many bytes the pixels must unpack to. */
function unpackedBytesOf({ type, bytes }: Chunk): number {
  if (type !== 'IHDR' || bytes.length !== FRAME_BYTES + 13) throw new Error(DAMAGED);
  const header = new DataView(bytes.buffer, bytes.byteOffset + 8);
  const [width, height, depth] = [header.getUint32(0), header.getUint32(4), header.getUint8(8)];
  const [channels, interlaced] = [CHANNELS[header.getUint8(9)], header.getUint8(12)];
  if (Math.min(width, height) < 2 || Math.max(width, height) > MAX_SIDE)
    throw new Error(`it is ${width} × ${height} pixels, and a height map has from 2 to ${MAX_SIDE} on each side`);
  // fast-png reads those as if each pixel had a byte.
  if (interlaced && depth < 8)
    throw new Error(`it is interlaced and has ${depth}-bit pixels; save it with 8 or 16 bits`);
  return (interlaced ? PASSES : [[0, 0, 1, 1]]).reduce((sum, [left, top, across, down]) => {
    const [columns, rows] = [Math.ceil((width - left) / across), Math.ceil((height - top) / down)];
    return columns > 0 && rows > 0 ? sum + rows * (1 + Math.ceil((columns * channels * depth) / 8)) : sum;
  }, 0);
}

/** Each pixel's brightness: its grey, or the mean of its red, green and blue. Alpha is ignored. */
function samplesOf({ width, height, depth, channels, data, palette }: DecodedPng): Samples {
  const values = new Float32Array(width * height);
  const white = (1 << depth) - 1;
  const shades = palette?.map(([red, green, blue]) => (red + green + blue) / (3 * 255));
  const rowBytes = Math.ceil((width * depth) / 8);
  for (let row = 0, i = 0; row < height; row++) {
    for (let column = 0; column < width; column++, i++) {
      const at = i * channels;
      const bit = column * depth;
      const first = depth < 8 ? (data[row * rowBytes + (bit >> 3)] >> (8 - depth - (bit & 7))) & white : data[at];
      if (channels > 2) values[i] = (first + data[at + 1] + data[at + 2]) / (3 * white);
      else values[i] = shades ? (shades[first] ?? 0) : first / white;
    }
  }
  return { across: width, down: height, values };
}

/** Reads the numbers in the file. A canvas would keep only 8 bits, and browsers change those by gamma and colour profile. */
export async function loadHeightMap(url: URL): Promise<Samples> {
  const file = new Uint8Array(await download(url));
  refuseWebPage(file.buffer, 'a PNG');
  if (!hasPngSignature(file)) throw new Error('it is not a PNG; save the height map as a PNG of 8 or 16 bits');
  const chunks = chunksOf(file);
  const expected = unpackedBytesOf(chunks[0]);
  // fast-png unpacks any amount, and fills a picture that is short of pixels with black.
  const packed = join(chunks.filter(({ type }) => type === 'IDAT').map(({ bytes }) => bytes.subarray(8, -4)));
  const unpacked = await inflate(packed, 'deflate', expected).catch(() => null);
  if (unpacked?.length !== expected) throw new Error(DAMAGED);
  // It also refuses some texts and profiles, which say nothing about heights.
  const needed = chunks.filter(({ type }) => ['IHDR', 'PLTE', 'IDAT', 'IEND'].includes(type));
  try {
    return samplesOf(decode(join([file.subarray(0, SIGNATURE_BYTES), ...needed.map(({ bytes }) => bytes)])));
  } catch (cause) {
    throw new Error(DAMAGED, { cause });
  }
}
