import type { Picture } from '../../assets/images/pictures.js';
import type { Point } from '../../math/vector.js';
import { blankCanvas } from '../overlay/canvas.js';
import type { Cutout } from '../overlay/flat-image.js';

const frames = new WeakMap<Picture, Map<string, HTMLCanvasElement>>();

/** A frame's size in whole pixels. */
export function frameSize({ width, height }: Picture, grid: Point): Point {
  return { x: Math.max(1, Math.floor(width / grid.x)), y: Math.max(1, Math.floor(height / grid.y)) };
}

export function frameRectangle(sheet: Picture, grid: Point, frame: number): Omit<Cutout, 'image'> {
  const { x: width, y: height } = frameSize(sheet, grid);
  const x = Math.round(((frame % grid.x) * sheet.width) / grid.x);
  return { x, y: Math.round((Math.floor(frame / grid.x) * sheet.height) / grid.y), width, height };
}

/** Fills a canvas with one frame of a sheet. */
export function drawFrame(context: CanvasRenderingContext2D, sheet: Picture, grid: Point, frame: number): void {
  const { x, y, width, height } = frameRectangle(sheet, grid, frame);
  const { canvas } = context;
  context.reset();
  context.drawImage(sheet, x, y, width, height, 0, 0, canvas.width, canvas.height);
}

/** One frame as a picture of its own. A canvas that scales a part of an image may mix in the pixels around that part. */
export function frameOf(sheet: Picture, grid: Point, frame: number): Picture {
  if (grid.x * grid.y === 1) return sheet;
  const known = frames.get(sheet) ?? new Map<string, HTMLCanvasElement>();
  const key = `${grid.x} ${grid.y} ${frame}`;
  let canvas = known.get(key);
  if (!canvas) {
    const { x: width, y: height } = frameSize(sheet, grid);
    const context = blankCanvas(width, height);
    drawFrame(context, sheet, grid, frame);
    frames.set(sheet, known.set(key, (canvas = context.canvas)));
  }
  return canvas;
}
