import { Decompress } from 'fzstd';

/** Streaming encoders ask for a window of up to this many bytes, however small their input. */
const USUAL_WINDOW = 2 ** 23;
const SINGLE_SEGMENT = 0x20;

class TooLong extends Error {}

/** The window size that a frame's header asks for (RFC 8878, section 3.1.1.1), to within a factor of two. */
function windowOf(frame: Uint8Array): number {
  const [descriptor, windowDescriptor] = frame.subarray(4);
  if (!(descriptor & SINGLE_SEGMENT)) return 2 ** (10 + (windowDescriptor >> 3));
  const contentSize = frame.subarray(5, 5 + 2 ** (descriptor >> 6));
  return contentSize.reduceRight((size, byte) => size * 256 + byte, 0);
}

/**
 * Decompresses Zstandard data. Returns null as soon as the output exceeds `most` bytes, and throws if the data is
 * damaged.
 */
export function unzstd(packed: Uint8Array, most: number): Uint8Array | null {
  if (windowOf(packed) > Math.max(USUAL_WINDOW, 2 * most)) return null;
  const contents = new Uint8Array(most);
  let have = 0;
  const stream = new Decompress((block) => {
    if (have + block.length > most) throw new TooLong();
    contents.set(block, have);
    have += block.length;
  });
  try {
    stream.push(packed, true);
  } catch (error) {
    if (error instanceof TooLong) return null;
    throw error;
  }
  return contents.subarray(0, have);
}
