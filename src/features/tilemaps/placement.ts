// Where Tiled puts tiles and objects. Colliders depend on it, so it avoids DOMMatrix, whose sines differ between engines.
import { cos, sin } from '../../math/trig.js';
import type { Point } from '../../math/vector.js';
import type { MapObject } from './tiled/map-objects.js';
import type { Shape } from './tiled/shapes.js';
import { FLIP, type Tile } from './tiled/tilesets.js';

/** An affine transform from one 2D space to another. */
export type Transform = (point: Point) => Point;

/** From an object's own pixels to those of the layer or the tile that it is in. */
export function placeShape({ x, y, rotation }: Shape): Transform {
  const [across, down] = [cos(rotation), sin(rotation)];
  return (point) => ({ x: x + point.x * across - point.y * down, y: y + point.x * down + point.y * across });
}

/** From a tile's own pixels to a box at the origin. `box` is its size before a diagonal flip swaps its sides. */
function fitInto({ size, offset, keepsShape }: Tile, number: number, box: Point): Transform {
  const stretch = { x: box.x / size.x, y: box.y / size.y };
  const least = Math.min(stretch.x, stretch.y);
  const scale = keepsShape ? { x: least, y: least } : stretch;
  return (point) => {
    let [x, y] = [(point.x - size.x / 2) * scale.x, (point.y - size.y / 2) * scale.y];
    let [width, height] = [box.x, box.y];
    if (number & FLIP.diagonal) [x, y, width, height] = [y, x, height, width];
    return {
      x: (number & FLIP.across ? -x : x) + width / 2 + offset.x * scale.x,
      y: (number & FLIP.down ? -y : y) + height / 2 + offset.y * scale.y,
    };
  };
}

/** From a tile's own pixels to its cell's. A tile larger than a cell is anchored at the cell's bottom left corner. */
export function placeInCell(tile: Tile, number: number, cell: Point): Transform {
  const box = tile.fillsCell ? cell : tile.size;
  const fit = fitInto(tile, number, box);
  const top = cell.y - (number & FLIP.diagonal ? box.x : box.y);
  return (point) => {
    const { x, y } = fit(point);
    return { x, y: y + top };
  };
}

/** Tiled before 0.12 saves no size for an object that shows a tile. */
export function sizeOf({ width, height }: MapObject, tile: Tile | null): Point {
  return { x: width || (tile?.size.x ?? 0), y: height || (tile?.size.y ?? 0) };
}

/** From the pixels of the tile that an object shows to those of its layer. */
export function placeAsObject(tile: Tile, object: MapObject): Transform {
  const box = sizeOf(object, tile);
  const [fit, place] = [fitInto(tile, object.tile, box), placeShape(object)];
  return (point) => {
    const { x, y } = fit(point);
    return place({ x: x - tile.anchor.x * box.x, y: y - tile.anchor.y * box.y });
  };
}
