import type { Point } from '../../math/vector.js';
import { Budget } from '../tiled/budget.js';
import { eachTile, type MapLayer } from '../tiled/layers.js';
import type { TiledMap } from '../tiled/map-file.js';
import type { MapObject } from '../tiled/map-objects.js';
import { FLIP, type Tile } from '../tiled/tilesets.js';

/** Pixels by which a piece may reach into a cell through rounding alone. */
const SLIVER = 1e-3;

/** What one tile, object or image puts in one cell. */
export interface Piece {
  readonly layer: MapLayer;
  readonly art: NonNullable<Tile['art']>;
  /** From the unit square of its art to pixels, which `shift` then makes the cell's. */
  readonly placed: DOMMatrixReadOnly;
  readonly shift: Point;
}

type Slice = readonly [column: number, row: number, piece: Piece];

/** Something that is drawn: its slices, and the cell that they are counted from. */
export type Placing = readonly [column: number, row: number, slices: readonly Slice[]];

/** Flips the unit square: first across its diagonal, then each way. */
function flipsOf(number: number): DOMMatrix {
  const [across, down] = [number & FLIP.across ? -1 : 1, number & FLIP.down ? -1 : 1];
  const mirror = new DOMMatrix([across, 0, 0, down, across < 0 ? 1 : 0, down < 0 ? 1 : 0]);
  return number & FLIP.diagonal ? mirror.multiply(new DOMMatrix([0, 1, 1, 0, 0, 0])) : mirror;
}

/** From a tile's art to the unit square of a box of this size. */
function fitOf({ keepsShape }: Tile, art: Piece['art'], width: number, height: number, number: number): DOMMatrix {
  if (!keepsShape) return flipsOf(number);
  const wider = Math.abs((art.width * height) / (art.height * width));
  const [x, y] = [Math.min(1, wider), Math.min(1, 1 / wider)];
  return flipsOf(number).multiply(new DOMMatrix([x, 0, 0, y, (1 - x) / 2, (1 - y) / 2]));
}

/** Cuts what one layer shows along the lines between cells. */
export class Slicer {
  readonly #map: TiledMap;
  readonly #layer: MapLayer;
  readonly #budget: Budget;

  constructor(map: TiledMap, layer: MapLayer, budget: Budget) {
    this.#map = map;
    this.#layer = layer;
    this.#budget = budget;
  }

  /** All that the layer shows, in the order that it is drawn. */
  placings(): Placing[] {
    const { objects, inOrder, picture: image } = this.#layer;
    const { order } = this.#map;
    const placings: Placing[] = [];
    const place = (column: number, row: number, slices: readonly Slice[]): void => {
      this.#budget.spend('pieces in all its cells', slices.length);
      if (slices.length) placings.push([column, row, slices]);
    };
    const known = new Map<number, Slice[]>();
    // One layer may be too large by itself, which is known long before its cells are.
    const own = new Budget();
    eachTile(this.#layer, (column, row, number) => {
      const slices = known.get(number) ?? this.#tile(number);
      known.set(number, slices);
      if (slices.length) own.spend('cells that show something');
      place(column, row, slices);
    });
    // Large tiles overlap row by row, also across the chunks of an infinite map.
    placings.sort((a, b) => (a[1] - b[1]) * order.y || (a[0] - b[0]) * order.x);
    for (const object of inOrder ? objects : objects.toSorted((a, b) => a.y - b.y)) place(0, 0, this.#object(object));
    if (image) {
      const { width, height } = image;
      place(0, 0, this.#slice({ image, x: 0, y: 0, width, height }, new DOMMatrix().scale(width, height)));
    }
    return placings;
  }

  /** A tile of the cell at the origin. One that is larger than a cell stands on the cell's bottom left corner. */
  #tile(number: number): Slice[] {
    const { tileOf, tileSize } = this.#map;
    const tile = tileOf(number);
    if (!tile?.art) return [];
    const { art, offset } = tile;
    const size: Point = tile.fillsCell ? tileSize : { x: art.width, y: art.height };
    const [width, height] = number & FLIP.diagonal ? [size.y, size.x] : [size.x, size.y];
    const box = new DOMMatrix([width, 0, 0, height, offset.x, offset.y + tileSize.y - height]);
    return this.#slice(art, box.multiply(fitOf(tile, art, size.x, size.y, number)));
  }

  /** An object that shows a tile is scenery, unless it has a class and so stamps a template. */
  #object(object: MapObject): Slice[] {
    const tile = this.#map.tileOf(object.tile);
    if (!tile?.art || !object.visible || object.className || tile.className) return [];
    const [width, height] = [object.width || tile.art.width, object.height || tile.art.height];
    const placed = new DOMMatrix()
      .translate(object.x, object.y)
      .rotate(object.rotation)
      .translate(tile.offset.x, tile.offset.y)
      .scale(width, height)
      .translate(-tile.anchor.x, -tile.anchor.y);
    return this.#slice(tile.art, placed.multiply(fitOf(tile, tile.art, width, height, object.tile)));
  }

  #slice(art: Piece['art'], placed: DOMMatrix): Slice[] {
    const [layer, cell] = [this.#layer, this.#map.tileSize];
    const corners = [0, 1, 2, 3].map((i) => placed.transformPoint({ x: i & 1, y: i >> 1 }));
    const span = (axis: 'x' | 'y'): [first: number, count: number] => {
      const values = corners.map((corner) => corner[axis] + layer.offset[axis]);
      const first = Math.floor((Math.min(...values) + SLIVER) / cell[axis]);
      return [first, Math.ceil((Math.max(...values) - SLIVER) / cell[axis]) - first];
    };
    const [[left, columns], [top, rows]] = [span('x'), span('y')];
    if (!(columns > 0 && rows > 0)) return [];
    this.#budget.spend('different pieces of tiles, objects and images', columns * rows);
    return Array.from({ length: columns * rows }, (_, i): Slice => {
      const [column, row] = [left + (i % columns), top + Math.floor(i / columns)];
      const shift = { x: layer.offset.x - column * cell.x, y: layer.offset.y - row * cell.y };
      return [column, row, { layer, art, placed, shift }];
    });
  }
}
