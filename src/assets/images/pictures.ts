import type { Texture } from 'three';
import { bleedColors } from './color-bleed.js';

export type Picture = HTMLImageElement | HTMLCanvasElement;

const originals = new WeakMap<object, Picture>();

/** What to upload for a picture: the picture itself or, if it has clear pixels, a copy with colour bled into them. */
export function withoutRim(picture: Picture): Picture | ImageData {
  const { width, height } = picture;
  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
  context?.drawImage(picture, 0, 0, width, height);
  const pixels = context?.getImageData(0, 0, width, height);
  if (!pixels || !bleedColors(pixels)) return picture;
  originals.set(pixels, picture);
  return pixels;
}

/** A texture's image, in a form that a canvas can draw. */
export function pictureOf({ image }: Texture): Picture {
  return originals.get(image as object) ?? (image as Picture);
}
