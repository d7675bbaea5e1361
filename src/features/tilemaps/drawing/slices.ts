import type { Point } from '../../../math/vector.js';
import { placeAsObject, placeInCell, type Transform } from '../placement.js';
import type { Animation } from '../tiled/animation.js';
import { Budget } from '../tiled/budget.js';
import { eachTile, type MapLayer } from '../tiled/layers.js';
import type { TiledMap } from '../tiled/map-file.js';
import type { MapObject } from '../tiled/map-objects.js';
import type { Art, Tile } from '../tiled/tilesets.js';

/** A piece that overlaps a cell by fewer pixels than this does so only through rounding error. */
const SLIVER = 1e-3;

/** The part of one tile, object or image that falls in one cell. */
export interface Piece {
  readonly layer: MapLayer;
  readonly art: Art;
  /** The animation that is drawn in place of `art`. */
  readonly animation: Animation<Art | null> | null;
  /** Its own opacity times its layer's. */
  readonly opacity: number;
  /** The transform from the art's unit square to pixels. Adding `shift` makes them relative to the cell. */
  readonly placed: DOMMatrixReadOnly;
  readonly shift: Point;
}

type Slice = readonly [column: number, row: number, piece: Piece];

/** One drawn tile, object or image: its slices, and the cell that they are relative to. */
export type Placing = readonly [column: number, row: number, slices: readonly Slice[]];

/** The transform from the unit square of a tile's art to where it is placed. */
function matrixOf({ size }: Tile, place: Transform): DOMMatrix {
  const [origin, right, down] = [place({ x: 0, y: 0 }), place({ x: size.x, y: 0 }), place({ x: 0, y: size.y })];
  return new DOMMatrix([
    right.x - origin.x,
    right.y - origin.y,
    down.x - origin.x,
    down.y - origin.y,
    origin.x,
    origin.y,
  ]);
}

/** Cuts the content of one layer along the cell boundaries. */
export class Slicer {
  readonly #map: TiledMap;
  readonly #layer: MapLayer;
  readonly #budget: Budget;

  constructor(map: TiledMap, layer: MapLayer, budget: Budget) {
    this.#map = map;
    this.#layer = layer;
    this.#budget = budget;
  }

  /** Everything that the layer shows, in draw order. */
  placings(): Placing[] {
    const { objects, inOrder, picture: image } = this.#layer;
    const { order } = this.#map;
    const placings: Placing[] = [];
    const place = (column: number, row: number, slices: readonly Slice[]): void => {
      this.#budget.spend('pieces in all its cells', slices.length);
      if (slices.length) placings.push([column, row, slices]);
    };
    const known = new Map<number, Slice[]>();
    // A budget for this layer alone refuses one that is too large before any of its cells are built.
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
      const art = { image, x: 0, y: 0, width, height };
      place(0, 0, this.#slice({ art, animation: null }, new DOMMatrix().scale(width, height)));
    }
    return placings;
  }

  /** The slices of a tile in the cell at the origin. */
  #tile(number: number): Slice[] {
    const { tileOf, tileSize } = this.#map;
    const tile = tileOf(number);
    return tile ? this.#slice(tile, matrixOf(tile, placeInCell(tile, number, tileSize))) : [];
  }

  /** The slices of a tile object. One with a class has none, since it instantiates a template instead. */
  #object(object: MapObject): Slice[] {
    const tile = this.#map.tileOf(object.tile);
    if (!tile || !object.visible || object.className) return [];
    return this.#slice(tile, matrixOf(tile, placeAsObject(tile, object)), object.opacity);
  }

  #slice({ art, animation }: Pick<Tile, 'art' | 'animation'>, placed: DOMMatrix, opacity = 1): Slice[] {
    if (!art) return [];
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
      return [column, row, { layer, art, animation, opacity: opacity * layer.opacity, placed, shift }];
    });
  }
}
