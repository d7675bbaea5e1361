import { loadImage } from '../../assets/textures.js';
import { causeOf } from '../../core/problems.js';
import { blankCanvas } from '../canvas.js';
import { beside, readTiledColor, type Fields } from './fields.js';

export type Picture = HTMLImageElement | HTMLCanvasElement;

function withoutColor(image: HTMLImageElement, [red, green, blue]: number[]): HTMLCanvasElement {
  const context = blankCanvas(image.width, image.height, true);
  context.drawImage(image, 0, 0);
  const pixels = context.getImageData(0, 0, image.width, image.height);
  const { data } = pixels;
  for (let i = 0; i < data.length; i += 4)
    if (data[i] === red && data[i + 1] === green && data[i + 2] === blue) data[i + 3] = 0;
  context.putImageData(pixels, 0, 0);
  return context.canvas;
}

/** The `image` of a tileset, a tile or a layer. One that is missing is a flaw: the map is still solid without it. */
export async function pictureOf(owner: Fields, base: URL, flaws: string[]): Promise<Picture | null> {
  const path = owner.text('image');
  const clear = readTiledColor(owner.text('transparentcolor'));
  if (!path) return null;
  try {
    const image = await loadImage(beside(path, base));
    return clear ? withoutColor(image, clear.rgb) : image;
  } catch (error) {
    flaws.push(`the image "${path}" of ${owner.where} could not be loaded: ${causeOf(error)}`);
    return null;
  }
}
