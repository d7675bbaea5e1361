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

/** The box in which a browser shows an image that has no size of its own, and how much finer that is drawn here. */
const SIZELESS = { width: 300, height: 150, zoom: 4 };

/** WebGL refuses an SVG that has only a `viewBox`, and a canvas crops it wrongly, so that is turned into pixels first. */
function withPixels(image: HTMLImageElement): HTMLImageElement | HTMLCanvasElement {
  const isSvg = /^data:image\/svg|\.svg($|[?#])/i.test(image.src);
  const { naturalWidth: width, naturalHeight: height } = image;
  if (!isSvg || (width && width !== SIZELESS.width && height !== SIZELESS.height)) return image;
  const canvas = document.createElement('canvas');
  canvas.width = (width || SIZELESS.height) * SIZELESS.zoom;
  canvas.height = (height || SIZELESS.height) * SIZELESS.zoom;
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas;
}

export const textureFiles = new FileKind<Texture>(
  async (url) => {
    const texture = new Texture(withPixels(await loadImage(url)));
    texture.colorSpace = SRGBColorSpace;
    texture.wrapS = texture.wrapT = RepeatWrapping;
    texture.anisotropy = ANISOTROPY;
    texture.needsUpdate = true;
    return texture;
  },
  (texture) => texture.dispose(),
);
