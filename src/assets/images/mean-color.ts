import type { Texture } from 'three';
import { pictureOf } from './pictures.js';

/** The size in pixels to which a texture is reduced to find its mean colour. */
const SAMPLE = 8;
const means = new WeakMap<Texture, string>();

/** A texture's image at another size, as sRGB bytes. */
export function pixelsOf(texture: Texture, width: number, height: number): Uint8ClampedArray {
  const context = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
  if (!context) return new Uint8ClampedArray(4 * width * height);
  context.imageSmoothingQuality = 'high';
  context.drawImage(pictureOf(texture), 0, 0, width, height);
  return context.getImageData(0, 0, width, height).data;
}

/** As a CSS colour. */
export function meanColorOf(texture: Texture): string {
  let mean = means.get(texture);
  if (mean) return mean;
  const sums = [0, 0, 0, 0];
  pixelsOf(texture, SAMPLE, SAMPLE).forEach((byte, i) => (sums[i % 4] += byte / (SAMPLE * SAMPLE)));
  means.set(texture, (mean = `rgb(${sums.slice(0, 3).map(Math.round).join(' ')})`));
  return mean;
}
