import type { Picture } from '../../../assets/images/pictures.js';
import { loadImage } from '../../../assets/images/image-reader.js';
import { blankCanvas } from '../../overlay/canvas.js';
import type { Fields } from './fields.js';
import { loadBeside } from './paths.js';
import type { MapLoad } from './reading.js';

export type { Picture };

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

/**
 * Loads the `image` of a tileset, a tile or a layer. A missing image is only a warning: the map still collides without
 * it.
 */
export async function pictureOf(owner: Fields, base: URL, loading: MapLoad): Promise<Picture | null> {
  const path = owner.text('image');
  const clear = owner.color('transparentcolor')?.rgb;
  if (!path) return null;
  const load = async (): Promise<Picture> => {
    const [image] = await loadBeside(path, base, loadImage);
    if (!clear) return image;
    loading.spend('pixels in images with a transparent colour', image.width * image.height);
    return withoutColor(image, clear);
  };
  return loading.optional(`the image "${path}" of ${owner.where}`, () =>
    loading.once(['image', path, base, clear], load),
  );
}
