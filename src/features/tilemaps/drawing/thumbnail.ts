import { blankCanvas, tinted } from '../../overlay/canvas.js';
import { columnOf, rowOf, type CellBox } from '../cells.js';
import { boundsOf } from '../collision/polygons.js';
import { hasParallax, tintOf } from '../tiled/layers.js';
import type { TiledMap } from '../tiled/map-file.js';
import type { Atlas } from './atlas.js';
import type { Cells, ImageLayer, Stacks } from './stacks.js';

const MAX_SIDE = 1024;

/** A map at one pixel per cell, in each cell's mean colour. Layers with parallax are drawn unscrolled. */
export interface Thumbnail {
  readonly image: HTMLCanvasElement;
  /** The cells that it covers. */
  readonly box: CellBox;
}

/**
 * The bounds of the cells that do not scroll. They include the map's size if there are none, or if the floor is a
 * repeated image.
 */
function boxOf({ size }: TiledMap, { sheets, raised }: Stacks): CellBox {
  const still = sheets.filter((sheet) => !hasParallax(sheet));
  const keys = [raised, ...still.map(({ cells }) => cells)].flatMap((cells) => [...cells.keys()]);
  const cells = keys.map((key) => ({ x: columnOf(key), y: rowOf(key) }));
  if (!cells.length || still.some(({ image }) => image))
    cells.push({ x: 0, y: 0 }, { x: Math.max(size.x - 1, 0), y: Math.max(size.y - 1, 0) });
  const { left, top, right, bottom } = boundsOf(cells);
  return { column: left, row: top, columns: right - left + 1, rows: bottom - top + 1 };
}

export function thumbnailOf(map: TiledMap, stacks: Stacks, { slots }: Atlas): Thumbnail {
  const box = boxOf(map, stacks);
  const scale = Math.min(1, MAX_SIDE / Math.max(box.columns, box.rows));
  const [width, height] = [Math.ceil(box.columns * scale), Math.ceil(box.rows * scale)];
  const [whole, scratch] = [blankCanvas(width, height), blankCanvas(width, height)];
  const paintCells = (cells: Cells): void => {
    const pixels = new ImageData(width, height);
    for (const [key, stack] of cells) {
      const [x, y] = [columnOf(key) - box.column, rowOf(key) - box.row].map((index) => Math.floor(index * scale));
      const mean = slots.get(stack)?.mean;
      if (mean?.[3] && x >= 0 && x < width && y >= 0 && y < height) pixels.data.set(mean, (y * width + x) * 4);
    }
    scratch.putImageData(pixels, 0, 0);
    whole.globalAlpha = 1;
    whole.drawImage(scratch.canvas, 0, 0);
  };
  const paintImage = (layer: ImageLayer): void => {
    const { picture, repeat, offset, opacity } = layer;
    const pattern = scratch.createPattern(picture, 'repeat');
    const [across, down] = [scale / map.tileSize.x, scale / map.tileSize.y];
    const [x, y] = [offset.x * across - box.column * scale, offset.y * down - box.row * scale];
    if (!pattern) return;
    pattern.setTransform(new DOMMatrix([across, 0, 0, down, x, y]));
    scratch.reset();
    scratch.fillStyle = pattern;
    const [left, wide] = repeat.x ? [0, width] : [x, picture.width * across];
    const [top, tall] = repeat.y ? [0, height] : [y, picture.height * down];
    scratch.fillRect(left, top, wide, tall);
    whole.globalAlpha = opacity;
    whole.drawImage(tinted(scratch.canvas, tintOf(layer) ?? 'white'), 0, 0);
  };
  for (const { image, cells } of stacks.sheets) {
    if (image) paintImage(image);
    else paintCells(cells);
  }
  paintCells(stacks.raised);
  return { image: whole.canvas, box };
}
