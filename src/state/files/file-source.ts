import { causeOf, formatValue } from '../../core/diagnostics/problems.js';

/** The source of a save or a recording: bytes, a `Blob` or `File`, or a `Response` from `fetch`. */
export type FileSource = ArrayBuffer | ArrayBufferView | Blob | Response;

/** Unlike `instanceof`, this also works for objects from another frame. */
function is<T>(value: unknown, ...names: string[]): value is T {
  return names.includes(Object.prototype.toString.call(value).slice(8, -1));
}

function streamOf(source: unknown): ReadableStream<Uint8Array> {
  if (is<Blob>(source, 'Blob', 'File')) return source.stream();
  if (!is<Response>(source, 'Response')) {
    const given =
      typeof source === 'string' ? 'text' : typeof source === 'object' && source ? 'an object' : formatValue(source);
    throw new Error(`expected a Uint8Array, an ArrayBuffer, a Blob, a File or a Response, but got ${given}`);
  }
  if (!source.ok) throw new Error(`the server answered ${`${source.status} ${source.statusText}`.trim()}`);
  if (source.bodyUsed) throw new Error("the response's body has been read already");
  return source.body ?? new Blob().stream();
}

/** Streams a source's bytes. Leaving the loop early cancels a download. */
export async function* chunksOf(source: unknown): AsyncGenerator<Uint8Array> {
  if (is<Promise<unknown>>(source, 'Promise')) source = await source;
  if (is<ArrayBuffer>(source, 'ArrayBuffer', 'SharedArrayBuffer')) source = new Uint8Array(source);
  if (ArrayBuffer.isView(source)) {
    yield new Uint8Array(source.buffer, source.byteOffset, source.byteLength);
    return;
  }
  const reader = streamOf(source).getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } catch (error) {
    throw new Error(`it could not be read (${causeOf(error)})`, { cause: error });
  } finally {
    reader.cancel().catch(() => undefined);
  }
}
