import { RepeatWrapping, SRGBColorSpace, Texture } from 'three';
import { withDeadline } from '../../core/loading/deadline.js';
import { download, isHttp, refuseWebPage } from '../cache/download.js';
import { checkUnpacked, MEGABYTES } from '../cache/size-limits.js';
import { decodedBytesOf } from './image-size.js';
import { withoutRim } from './pictures.js';

/** Keeps a floor's texture sharp at a low angle. three clamps it to the GPU's maximum. */
const ANISOTROPY = 8;

/** The page's content security policy forbids images from `blob:` addresses. */
let blobsForbidden = false;

/** Null if there is no image that the browser can read. */
async function imageAt(address: string): Promise<HTMLImageElement | null> {
  const image = Object.assign(new Image(), { crossOrigin: 'anonymous', src: address });
  return image.decode().then(
    () => image,
    () => null,
  );
}

async function imageIn(bytes: ArrayBuffer): Promise<HTMLImageElement | null> {
  // Browsers detect every other format by its first bytes.
  const isSvg = /^\s*</.test(new TextDecoder().decode(bytes.slice(0, 256)));
  const address = URL.createObjectURL(new Blob([bytes], { type: isSvg ? 'image/svg+xml' : '' }));
  return imageAt(address).finally(() => URL.revokeObjectURL(address));
}

/** Decodes a downloaded image. If the page forbids blob URLs, the browser loads it from `url` again. */
export async function decodeImage(bytes: ArrayBuffer, url: URL): Promise<HTMLImageElement> {
  refuseWebPage(bytes, 'an image');
  checkUnpacked(decodedBytesOf(bytes), MEGABYTES.image, 'use a smaller picture');
  const fromBlob = blobsForbidden ? null : await imageIn(bytes);
  const image = fromBlob ?? (await withDeadline(() => imageAt(url.href)));
  if (!image) throw new Error('it is not an image that this browser can read');
  blobsForbidden ||= !fromBlob;
  return image;
}

/** An `<img>` reports no progress, size or cause of failure, so what comes over the network is downloaded first. */
export async function loadImage(url: URL): Promise<HTMLImageElement> {
  const local = isHttp(url) ? null : await imageAt(url.href);
  return local ?? decodeImage(await download(url), url);
}

export function namesSvg(address: string): boolean {
  return /^data:image\/svg|\.svg($|[?#])/i.test(address);
}

/** The browser's default size for an image with no intrinsic size, and the factor by which it is enlarged here. */
const SIZELESS = { width: 300, height: 150, zoom: 4 };

/**
 * WebGL refuses an SVG that has only a `viewBox`, and a canvas crops it wrongly, so such an image is rasterized first.
 */
function withPixels(image: HTMLImageElement, url: URL): HTMLImageElement | HTMLCanvasElement {
  const { naturalWidth: width, naturalHeight: height } = image;
  if (!namesSvg(url.href) || (width && width !== SIZELESS.width && height !== SIZELESS.height)) return image;
  const canvas = document.createElement('canvas');
  canvas.width = (width || SIZELESS.height) * SIZELESS.zoom;
  canvas.height = (height || SIZELESS.height) * SIZELESS.zoom;
  canvas.getContext('2d')?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return canvas;
}

export async function loadTexture(url: URL): Promise<Texture> {
  const picture = withPixels(await loadImage(new URL(url)), url);
  const texture = new Texture(/\.jpe?g$/i.test(url.pathname) ? picture : withoutRim(picture));
  texture.colorSpace = SRGBColorSpace;
  texture.wrapS = texture.wrapT = RepeatWrapping;
  texture.anisotropy = ANISOTROPY;
  texture.needsUpdate = true;
  return texture;
}
