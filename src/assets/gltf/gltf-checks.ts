import type { GLTFParser } from 'three/addons/loaders/GLTFLoader.js';
import { causeOf } from '../../core/diagnostics/problems.js';
import { checkUnpacked, MEGABYTES } from '../cache/size-limits.js';
import { fetchImages } from './gltf-images.js';
import { keepNamesApart } from './gltf-names.js';
import { fetchBuffers, type GltfParts } from './gltf-parts.js';
import { dataBytesOf, type Layout } from './gltf-size.js';

/** Prepares the loader before it reads any mesh, and throws for a file that is too large or would break it. */
export async function checkLayout(parser: GLTFParser, parts: GltfParts, warnings: string[]): Promise<void> {
  keepNamesApart(parser);
  const data = dataBytesOf(parser.json as Layout);
  checkUnpacked(data, MEGABYTES.meshes, 'use fewer vertices, keys or copies of its meshes');
  const [, images] = await Promise.all([fetchBuffers(parser, parts), fetchImages(parser, parts, warnings)]);
  checkUnpacked(images, MEGABYTES.modelImages, 'make its images smaller, or save them as KTX2');
}

/** Describes a loader error in plain words. */
export function explainLoadError(error: unknown): string {
  if (error instanceof SyntaxError) return `its JSON is cut off or damaged (${causeOf(error)})`;
  // The loader trusts every index and length in a file, and throws these errors on a wrong one.
  if (error instanceof TypeError || error instanceof RangeError)
    return `it is damaged, which a glTF validator can explain (${causeOf(error)})`;
  // Draco's worker answers with a message, not an error.
  if (error instanceof Object && 'error' in error) return 'its Draco data is damaged';
  return causeOf(error).replace(/^THREE\.\w+: /, '');
}
