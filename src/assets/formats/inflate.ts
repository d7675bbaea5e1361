/** Browsers inflate a whole input chunk at once, so the input is fed in chunks of this many bytes. */
const CHUNK_BYTES = 16 * 1024;
/** No deflate stream unpacks to more than this many times its size. */
const MAX_RATIO = 1032;

/** Decompresses bytes. Resolves to null as soon as the output exceeds `maxBytes`, and rejects if they are corrupt. */
export async function inflate(
  packed: Uint8Array<ArrayBuffer>,
  format: CompressionFormat,
  maxBytes: number,
): Promise<Uint8Array<ArrayBuffer> | null> {
  let offset = 0;
  const chunks = new ReadableStream<BufferSource>({
    pull: (stream) =>
      offset < packed.length ? stream.enqueue(packed.slice(offset, (offset += CHUNK_BYTES))) : stream.close(),
  });
  const reader = chunks.pipeThrough(new DecompressionStream(format)).getReader();
  const contents = new Uint8Array(Math.min(maxBytes, packed.length * MAX_RATIO));
  let written = 0;
  for (let next = await reader.read(); !next.done; next = await reader.read()) {
    if (written + next.value.length > contents.length) {
      reader.cancel().catch(() => undefined);
      return null;
    }
    contents.set(next.value, written);
    written += next.value.length;
  }
  return contents.subarray(0, written);
}
