import { blankCanvas } from '../canvas.js';
import type { Atlas } from './atlas.js';
import { columnOf, rowOf, type CellBox } from './cells.js';
import type { Stacks } from './stacks.js';

const LONGEST_SIDE = 1024;

/** A map at one pixel a cell, in each cell's mean colour. */
export interface Thumbnail {
  readonly image: HTMLCanvasElement;
  /** The cells that it covers. */
  readonly box: CellBox;
}

export function thumbnailOf({ flat, raised }: Stacks, { slots }: Atlas): Thumbnail {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const key of [...flat.keys(), ...raised.keys()]) {
    [left, right] = [Math.min(left, columnOf(key)), Math.max(right, columnOf(key) + 1)];
    [top, bottom] = [Math.min(top, rowOf(key)), Math.max(bottom, rowOf(key) + 1)];
  }
  const box = { column: left, row: top, columns: right - left, rows: bottom - top };
  const scale = Math.min(1, LONGEST_SIDE / Math.max(box.columns, box.rows));
  const pixels = new ImageData(Math.ceil(box.columns * scale), Math.ceil(box.rows * scale));
  for (const cells of [flat, raised]) {
    for (const [key, stack] of cells) {
      const pixel = Math.floor((rowOf(key) - top) * scale) * pixels.width + Math.floor((columnOf(key) - left) * scale);
      const mean = slots.get(stack)?.mean;
      if (mean?.[3]) pixels.data.set(mean, pixel * 4);
    }
  }
  const context = blankCanvas(pixels.width, pixels.height);
  context.putImageData(pixels, 0, 0);
  return { image: context.canvas, box };
}
