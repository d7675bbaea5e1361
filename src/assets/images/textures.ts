import type { Texture } from 'three';
import { FileKind } from '../cache/file-slot.js';

export const textureFiles = new FileKind<Texture>(
  async (url) => (await import('./image-reader.js')).loadTexture(url),
  (texture) => texture.dispose(),
);
