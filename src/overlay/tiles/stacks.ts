import type { Point } from '../../math/vector.js';
import { eachTile, type MapLayer, type MapObject } from '../tiled/layers.js';
import type { TiledMap } from '../tiled/map-file.js';
import { FLIP, type Tile } from '../tiled/tilesets.js';
import { cellKey } from './cells.js';
import type { SolidCells } from './solid-cells.js';

const MOST_CELLS = 2 ** 20;
/** Pixels by which a piece may reach into a cell through rounding alone. */
const SLIVER = 1e-3;

/** What one tile, object or image puts in one cell. */
export interface Piece {
  readonly layer: MapLayer;
  readonly art: NonNullable<Tile['art']>;
  /** From the unit square of its art to the cell's pixels. */
  readonly transform: DOMMatrixReadOnly;
}

/** The pieces in a cell, lowest first. Cells that have the same pieces share one, and so one picture. */
export class Stack {
  readonly pieces: readonly Piece[];
  #above: Map<Piece, Stack> | null = null;

  constructor(pieces: readonly Piece[] = []) {
    this.pieces = pieces;
  }

  with(piece: Piece): Stack {
    let stack = (this.#above ??= new Map<Piece, Stack>()).get(piece);
    if (!stack) this.#above.set(piece, (stack = new Stack([...this.pieces, piece])));
    return stack;
  }
}

/** The stacks of a map by cell: those that lie in its plane, and those that cover its blocks. */
export interface Stacks {
  readonly flat: Map<number, Stack>;
  readonly raised: Map<number, Stack>;
}

type Slice = readonly [column: number, row: number, piece: Piece];

function slice(layer: MapLayer, art: Piece['art'], placed: DOMMatrix, cell: Point): Slice[] {
  const corners = [0, 1, 2, 3].map((i) => placed.transformPoint({ x: i & 1, y: i >> 1 }));
  const span = (axis: 'x' | 'y'): [number, number] => {
    const values = corners.map((corner) => corner[axis] + layer.offset[axis]);
    return [Math.floor((Math.min(...values) + SLIVER) / cell[axis]), (Math.max(...values) - SLIVER) / cell[axis]];
  };
  const [[left, right], [top, bottom]] = [span('x'), span('y')];
  if ((right - left) * (bottom - top) > MOST_CELLS)
    throw new Error(`something in layer "${layer.names[0]}" is too large`);
  const slices: Slice[] = [];
  for (let row = top; row < bottom; row++) {
    for (let column = left; column < right; column++) {
      const shift = new DOMMatrix().translate(layer.offset.x - column * cell.x, layer.offset.y - row * cell.y);
      slices.push([column, row, { layer, art, transform: shift.multiply(placed) }]);
    }
  }
  return slices;
}

/** Flips the unit square: first across its diagonal, then each way. */
function flipsOf(number: number): DOMMatrix {
  const [across, down] = [number & FLIP.across ? -1 : 1, number & FLIP.down ? -1 : 1];
  const mirror = new DOMMatrix([across, 0, 0, down, across < 0 ? 1 : 0, down < 0 ? 1 : 0]);
  return number & FLIP.diagonal ? mirror.multiply(new DOMMatrix([0, 1, 1, 0, 0, 0])) : mirror;
}

/** A tile of the cell at the origin. One that is larger than a cell stands on the cell's bottom left corner. */
function sliceTile({ tileOf, tileSize }: TiledMap, layer: MapLayer, number: number): Slice[] {
  const tile = tileOf(number);
  if (!tile?.art) return [];
  const { art, offset } = tile;
  const [width, height] = number & FLIP.diagonal ? [art.height, art.width] : [art.width, art.height];
  const box = new DOMMatrix([width, 0, 0, height, offset.x, offset.y + tileSize.y - height]);
  return slice(layer, art, box.multiply(flipsOf(number)), tileSize);
}

/** An object that shows a tile is scenery, unless it has a class and so stamps a template. */
function sliceObject({ tileOf, tileSize }: TiledMap, layer: MapLayer, object: MapObject): Slice[] {
  const tile = tileOf(object.tile);
  if (!tile?.art || !object.visible || object.className || tile.className) return [];
  const placed = new DOMMatrix()
    .translate(object.x, object.y)
    .rotate(object.rotation)
    .translate(tile.offset.x, tile.offset.y)
    .scale(object.width || tile.art.width, object.height || tile.art.height)
    .translate(-tile.anchor.x, -tile.anchor.y);
  return slice(layer, tile.art, placed.multiply(flipsOf(object.tile)), tileSize);
}

/**
 * Sorts all that a map shows into cells.
 * @param blocks - Cells that stand out of the plane. What is on a block's layer or above it covers the block.
 */
export function stacksOf(map: TiledMap, blocks: SolidCells): Stacks {
  const stacks: Stacks = { flat: new Map(), raised: new Map() };
  const empty = new Stack();
  map.layers.forEach((layer, index) => {
    if (!layer.visible || !layer.opacity) return;
    const put = (slices: readonly Slice[], column = 0, row = 0): void => {
      for (const [across, down, piece] of slices) {
        const key = cellKey(column + across, row + down);
        const cells = index >= (blocks.get(key) ?? Infinity) ? stacks.raised : stacks.flat;
        cells.set(key, (cells.get(key) ?? empty).with(piece));
        if (cells.size > MOST_CELLS) throw new Error(`it covers more than ${MOST_CELLS} cells`);
      }
    };
    const known = new Map<number, Slice[]>();
    eachTile(layer, (column, row, number) => {
      const slices = known.get(number) ?? sliceTile(map, layer, number);
      known.set(number, slices);
      put(slices, column, row);
    });
    for (const object of [...layer.objects].sort((a, b) => a.y - b.y)) put(sliceObject(map, layer, object));
    const { picture: image } = layer;
    if (!image) return;
    const { width, height } = image;
    put(slice(layer, { image, x: 0, y: 0, width, height }, new DOMMatrix().scale(width, height), map.tileSize));
  });
  return stacks;
}
