import type { GLTFParser } from 'three/addons/loaders/GLTFLoader.js';
import { causeOf } from '../core/problems.js';
import { isWebPage } from './download.js';
import { fetchImages } from './gltf-images.js';
import { keepNamesApart } from './gltf-names.js';
import { dataBytesOf, type Layout } from './gltf-size.js';
import { checkUnpacked } from './unpacked-size.js';

/** Some exporters count the padding to four bytes and do not write it. */
const PADDING = 3;

async function checkBuffer(parser: GLTFParser, index: number): Promise<void> {
  const { uri, byteLength: promised = 0 } = (parser.json as Layout).buffers?.[index] ?? {};
  if (!uri) return;
  const bytes = (await parser.getDependency('buffer', index)) as ArrayBuffer;
  const name = uri.startsWith('data:') ? 'a buffer inside it' : `"${uri}", which it needs,`;
  if (isWebPage(bytes)) throw new Error(`${name} is an HTML page; check the address`);
  if (bytes.byteLength + PADDING < promised)
    throw new Error(`${name} is cut off: ${bytes.byteLength} of ${promised} bytes`);
}

/** Readies the loader before it reads any mesh, and throws what it would stumble on. */
export async function checkLayout(parser: GLTFParser): Promise<void> {
  keepNamesApart(parser);
  const layout = parser.json as Layout;
  const data = dataBytesOf(layout);
  checkUnpacked(data, 'use fewer vertices, keys or copies of its meshes');
  // A compressed view's own buffer is a fallback that is never read.
  const used = (layout.bufferViews ?? []).map(
    ({ buffer, extensions = {} }) => Object.values(extensions).find((packed) => 'buffer' in packed)?.buffer ?? buffer,
  );
  const buffers = [...new Set(used)].map((index) => checkBuffer(parser, index));
  const [images] = await Promise.all([fetchImages(parser), ...buffers]);
  checkUnpacked(data + images, 'make its images smaller, or save them as KTX2');
}

/** Why the loader gave up, in plain words. */
export function explain(error: unknown): string {
  if (error instanceof SyntaxError) return `its JSON is cut off or damaged (${causeOf(error)})`;
  // The loader trusts every index and length in a file, and stumbles on a wrong one.
  if (error instanceof TypeError || error instanceof RangeError)
    return `it is damaged, which a glTF validator can explain (${causeOf(error)})`;
  // Draco's worker answers with a message, not an error.
  if (error instanceof Object && 'error' in error) return 'its Draco data is damaged';
  return causeOf(error).replace(/^THREE\.\w+: /, '');
}
