import type { WebGLRenderer } from 'three';
import { download } from '../cache/download.js';
import { FileKind } from '../cache/file-slot.js';
import type { GltfModelData } from './gltf.js';

/** Provides the renderer, which knows which compressed texture formats the GPU supports. */
export const gpu: { renderer: () => WebGLRenderer | null } = { renderer: () => null };

export const modelFiles = new FileKind<GltfModelData>(
  async (url, warnings) => {
    const [bytes, { parseGltf }] = await Promise.all([download(url), import('./gltf.js')]);
    return parseGltf(bytes, url, warnings, gpu.renderer);
  },
  (model) => model.dispose(),
);
