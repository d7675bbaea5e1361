import type { GLTFParser } from 'three/addons/loaders/GLTFLoader.js';
import { causeOf } from '../../core/diagnostics/problems.js';
import { download, isWebPage } from '../cache/download.js';
import { ByteBudget, SizeError } from '../cache/size-limits.js';
import type { Layout } from './gltf-size.js';

/** Some exporters count the padding to four bytes and do not write it. */
const PADDING = 3;

/** Downloads the files that a model refers to. They share one size limit with the model's own file. */
export class GltfParts {
  /** The base for its relative URLs. */
  readonly folder: string;
  readonly #budget = new ByteBudget();

  /** @param size - The bytes of the model's own file. */
  constructor(url: URL, size: number) {
    // A data: or blob: address has no folder.
    this.folder = [url.href, document.baseURI].flatMap((base) =>
      URL.canParse('.', base) ? new URL('.', base).href : [],
    )[0];
    this.#budget.spend(size);
  }

  async download(uri: string): Promise<ArrayBuffer> {
    // A data: URL was already counted as part of the file that contains it.
    if (isEmbedded(uri)) return download(new URL(uri));
    // Browsers read a backslash as a slash only under http: and https:.
    const address = uri.replaceAll('\\', '/');
    if (!URL.canParse(address, this.folder)) throw new Error('that is not an address');
    return download(new URL(address, this.folder), this.#budget);
  }
}

function isEmbedded(uri: string): boolean {
  return /^data:/i.test(uri);
}

/** What a message calls a buffer or an image of a model. */
export function nameOfPart(kind: 'a buffer' | 'an image', uri: string | undefined): string {
  return uri && !isEmbedded(uri) ? `"${uri}", which it needs,` : `${kind} inside it`;
}

async function fetchBuffer(parts: GltfParts, uri: string, declaredBytes: number): Promise<ArrayBuffer> {
  const name = nameOfPart('a buffer', uri);
  const bytes = await parts.download(uri).catch((cause: unknown) => {
    throw cause instanceof SizeError ? cause : new Error(`${name} could not be loaded: ${causeOf(cause)}`, { cause });
  });
  if (isWebPage(bytes)) throw new Error(`${name} is an HTML page; check the address`);
  if (bytes.byteLength + PADDING < declaredBytes)
    throw new Error(`${name} is cut off: ${bytes.byteLength} of ${declaredBytes} bytes`);
  return bytes;
}

/** Makes the loader fetch its buffers with `download`, and waits for those that it will read. */
export async function fetchBuffers(parser: GLTFParser, parts: GltfParts): Promise<void> {
  const { buffers = [], bufferViews = [] } = parser.json as Layout;
  const loadBuffer = parser.loadBuffer.bind(parser);
  parser.loadBuffer = (index) => {
    const { uri, byteLength } = buffers[index];
    if (uri) return fetchBuffer(parts, uri, byteLength);
    return index ? Promise.reject(new Error(`it is damaged: buffer ${index} has no "uri"`)) : loadBuffer(index);
  };
  // A compressed view's own buffer is a fallback that is never read.
  const used = bufferViews.map(
    ({ buffer, extensions = {} }) => Object.values(extensions).find((packed) => 'buffer' in packed)?.buffer ?? buffer,
  );
  const external = [...new Set(used)].filter((index) => buffers[index]?.uri);
  await Promise.all(external.map((index) => parser.getDependency('buffer', index)));
}
