/** Browsers inflate a whole input chunk at once, so the input is fed in chunks of this many bytes. */
const SIP = 16 * 1024;
/** No deflate stream unpacks to more than this many times its size. */
const BEST_RATIO = 1032;

/** Decompresses bytes. Resolves to null as soon as the output exceeds `maxBytes`, and rejects if they are corrupt. */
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
