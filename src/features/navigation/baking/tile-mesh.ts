/** The cells along one side of a tile. A change to the level bakes only the tiles that it touches. */
export const TILE_CELLS = 48;

/** Lengths are in metres. */
export interface BakeSettings {
  readonly radius: number;
  readonly height: number;
  readonly stepHeight: number;
  /** In degrees. */
  readonly maxSlope: number;
  readonly cellSize: number;
}

/** The part of one collider that touches a tile, in the world. */
export type TileShape =
  /** A box along the world's axes: the least x, y and z, then the greatest. */
  | { readonly box: readonly number[] }
  /** Nine numbers for each triangle. The inside of a convex shape is solid. */
  | { readonly triangles: Float32Array; readonly convex: boolean };

export interface TileInput {
  readonly column: number;
  readonly row: number;
  readonly settings: BakeSettings;
  readonly shapes: readonly TileShape[];
}

/** One convex polygon of walkable ground. Saves hold these, so the fields must not change. */
export interface BakedPolygon {
  /** The x and z of each corner, in cells from the world's origin. */
  readonly corners: readonly number[];
  /** Triangles that give its height: nine numbers for each, in metres. */
  readonly surface: readonly number[];
}

export type TileMesh = readonly BakedPolygon[];

/** The cells that are taken off each edge of the ground, so that an actor's body clears it. */
export function clearanceCells({ radius, cellSize }: BakeSettings): number {
  return Math.ceil(radius / cellSize - 1e-6);
}

/** The cells around a tile whose shapes affect it. */
export function borderCells(settings: BakeSettings): number {
  return clearanceCells(settings) + 3;
}
