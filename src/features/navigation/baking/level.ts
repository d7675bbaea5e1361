import { copyPose, type Pose } from '../../../math/pose.js';
import { equal, type Point } from '../../../math/vector.js';
import type { Body, BodyDesc } from '../../../physics/bodies/body.js';
import { Piece, tileKey, type Grid, type HullsOf } from './piece.js';
import { TILE_CELLS, borderCells, type BakeSettings } from './tile-mesh.js';
import { Tile } from './tile.js';

export const MAX_TILES = 4096;
/** Tiles that are kept after a change, so that a rollback, or a door that shuts again, bakes nothing. */
const RECENT_TILES = 256;

/** A body of the level, as it was last seen. */
export interface Solid {
  readonly desc: BodyDesc;
  readonly pose: Pose;
  readonly pieces: readonly Piece[];
}

/** The level at one time. It never changes, so a snapshot can hold it. */
export interface Level {
  readonly solids: ReadonlyMap<Body, Solid>;
  /** Empty if there would be more than `MAX_TILES`. */
  readonly tiles: ReadonlyMap<string, Tile>;
  readonly tooLarge: boolean;
}

export const NO_LEVEL: Level = { solids: new Map(), tiles: new Map(), tooLarge: false };

export function samePose(a: Pose, b: Pose): boolean {
  return equal(a.position, b.position) && equal(a.rotation, b.rotation) && a.rotation.w === b.rotation.w;
}

/** Calls `visit` for each tile that a piece touches, until it returns false. */
function everyTile({ range }: Piece, visit: (column: number, row: number) => boolean): boolean {
  for (let row = range[1]; row <= range[3]; row++)
    for (let column = range[0]; column <= range[2]; column++) if (!visit(column, row)) return false;
  return true;
}

/** Cuts a level's bodies into tiles, for one set of settings. */
export class Tiler implements Grid {
  readonly settings: BakeSettings;
  readonly #side: number;
  readonly #border: number;
  readonly #limits: readonly number[];
  readonly #hullsOf: HullsOf;
  /** By place and pieces, oldest first. */
  readonly #recent = new Map<string, Tile>();
  readonly #signatures = new WeakMap<Tile, string>();

  /** @param area - Points whose bounding box is all that is baked, or null for everything. */
  constructor(settings: BakeSettings, area: readonly Point[] | null, hullsOf: HullsOf) {
    this.settings = settings;
    this.#side = TILE_CELLS * settings.cellSize;
    this.#border = borderCells(settings) * settings.cellSize;
    this.#hullsOf = hullsOf;
    this.#limits = [Math.min, Math.max].flatMap((pick, end) =>
      (['x', 'y'] as const).map((axis) =>
        area ? Math.floor(pick(...area.map((point) => point[axis])) / this.#side) : end ? Infinity : -Infinity,
      ),
    );
  }

  rangeOf(minX: number, minZ: number, maxX: number, maxZ: number): readonly number[] {
    const [side, border, limits] = [this.#side, this.#border, this.#limits];
    return [
      Math.max(limits[0], Math.floor((minX - border) / side)),
      Math.max(limits[1], Math.floor((minZ - border) / side)),
      Math.min(limits[2], Math.floor((maxX + border) / side)),
      Math.min(limits[3], Math.floor((maxZ + border) / side)),
    ];
  }

  solidOf(desc: BodyDesc, world: Pose): Solid {
    const pose = copyPose(world);
    return { desc, pose, pieces: desc.shapes.map((shape) => new Piece(shape, pose, this, this.#hullsOf)) };
  }

  /** The level with these bodies. It shares each tile that is the same with `before`. */
  levelOf(solids: ReadonlyMap<Body, Solid>, before: Level): Level {
    const known = before.tooLarge ? NO_LEVEL : before;
    const only = (these: Level['solids'], others: Level['solids']): Piece[] =>
      [...these].flatMap(([body, solid]) => (others.get(body) === solid ? [] : solid.pieces));
    const [gone, added] = [new Set(only(known.solids, solids)), only(solids, known.solids)];
    const touched = new Map<string, { column: number; row: number; pieces: Piece[] }>();
    const touch = (piece: Piece): boolean =>
      everyTile(piece, (column, row) => {
        const key = tileKey(column, row);
        const kept = (): Piece[] => known.tiles.get(key)?.pieces.filter((each) => !gone.has(each)) ?? [];
        if (!touched.has(key)) touched.set(key, { column, row, pieces: kept() });
        if (!gone.has(piece)) touched.get(key)?.pieces.push(piece);
        return touched.size <= 2 * MAX_TILES;
      });
    const refused = { ...NO_LEVEL, solids, tooLarge: true };
    if (![...gone, ...added].every(touch)) return refused;
    const tiles = new Map(known.tiles);
    for (const [key, { column, row, pieces }] of touched) {
      const old = known.tiles.get(key);
      if (old) this.#remember(old);
      if (pieces.length) tiles.set(key, this.#tileOf(column, row, pieces));
      else tiles.delete(key);
    }
    for (const signature of this.#recent.keys()) if (this.#recent.size > RECENT_TILES) this.#recent.delete(signature);
    return tiles.size > MAX_TILES ? refused : { solids, tiles, tooLarge: false };
  }

  /** Whether two tiles of one place hold the same shapes. */
  same(a: Tile | undefined, b: Tile | undefined): boolean {
    return a === b || (a && this.#signatures.get(a)) === (b && this.#signatures.get(b));
  }

  #tileOf(column: number, row: number, pieces: readonly Piece[]): Tile {
    const signature = [column, row, ...pieces.map(({ key }) => key).sort()].join(';');
    const tile = new Tile(column, row, pieces, this.settings);
    tile.baked = this.#recent.get(signature)?.baked ?? null;
    this.#signatures.set(tile, signature);
    return tile;
  }

  #remember(tile: Tile): void {
    const signature = this.#signatures.get(tile);
    if (!signature || !tile.baked) return;
    this.#recent.delete(signature);
    this.#recent.set(signature, tile);
  }
}
