/** A browser inflates all that it is given at once, so it is given this many bytes at a time. */
const SIP = 16 * 1024;
/** No deflate stream unpacks to more than this many times its size. */
const BEST_RATIO = 1032;

/** Unpacks bytes, or gives null as soon as they come to more than `most`. It throws if they are damaged. */
export async function inflate(
  packed: Uint8Array<ArrayBuffer>,
  format: CompressionFormat,
  most: number,
): Promise<Uint8Array<ArrayBuffer> | null> {
  let given = 0;
  const sips = new ReadableStream<BufferSource>({
    pull: (stream) => (given < packed.length ? stream.enqueue(packed.slice(given, (given += SIP))) : stream.close()),
  });
  const reader = sips.pipeThrough(new DecompressionStream(format)).getReader();
  const contents = new Uint8Array(Math.min(most, packed.length * BEST_RATIO));
  let have = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    if (have + next.value.length > contents.length) {
      reader.cancel().catch(() => undefined);
      return null;
    }
    contents.set(next.value, have);
    have += next.value.length;
  }
  return contents.subarray(0, have);
}
