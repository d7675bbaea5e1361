import { bakeTile } from './bake-tile.js';
import { tileKey, type Piece } from './piece.js';
import type { BakeSettings, TileInput, TileMesh } from './tile-mesh.js';

/** A square of the level, with one set of colliders. A change to them makes a new tile. */
export class Tile {
  readonly column: number;
  readonly row: number;
  readonly pieces: readonly Piece[];
  /** Null until a worker or the page has baked it. */
  baked: TileMesh | null = null;
  readonly #settings: BakeSettings;

  constructor(column: number, row: number, pieces: readonly Piece[], settings: BakeSettings) {
    this.column = column;
    this.row = row;
    this.pieces = pieces;
    this.#settings = settings;
  }

  get input(): TileInput {
    const { column, row } = this;
    const shapes = this.pieces.flatMap((piece) => piece.shapesIn(tileKey(column, row)));
    return { column, row, settings: this.#settings, shapes };
  }

  /** Bakes it on the page, if no worker has yet. */
  get mesh(): TileMesh {
    return (this.baked ??= bakeTile(this.input));
  }
}
