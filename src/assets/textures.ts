import { RepeatWrapping, SRGBColorSpace, Texture } from 'three';
import { download, refuseWebPage } from './download.js';
import { FileKind } from './file-slot.js';

/** Keeps a floor's texture sharp at a low angle. three lowers it to what the GPU has. */
const ANISOTROPY = 8;

export async function loadImage(url: URL): Promise<HTMLImageElement> {
  const image = new Image();
  image.crossOrigin = 'anonymous';
  image.src = url.href;
  try {
    await image.decode();
    return image;
  } catch (error) {
    // An image does not say why it failed; a fetch does.
    refuseWebPage(await download(url), 'an image');
    throw new Error('it is not an image that this browser can read', { cause: error });
  }
}

export const textureFiles = new FileKind<Texture>(
  async (url) => {
    const texture = new Texture(await loadImage(url));
    texture.colorSpace = SRGBColorSpace;
    texture.wrapS = texture.wrapT = RepeatWrapping;
    texture.anisotropy = ANISOTROPY;
    texture.needsUpdate = true;
    return texture;
  },
  (texture) => texture.dispose(),
);
