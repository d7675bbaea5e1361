import type { Point } from '../../math/vector.js';
import { Fields, isXml, parseJson, textOf } from './fields.js';
import { eachTile, loadLayers, type MapLayer } from './layers.js';
import { loadTilesets, withoutFlips, type TileFinder } from './tilesets.js';

/** Pixels along a tile's side. */
const LARGEST_TILE = 1024;

/** A Tiled map with all that it names. */
export interface TiledMap {
  /** Columns and rows. */
  readonly size: Point;
  /** In pixels. */
  readonly tileSize: Point;
  readonly layers: readonly MapLayer[];
  readonly tileOf: TileFinder;
}

function findStrayTile(layers: readonly MapLayer[], tileOf: TileFinder): string | null {
  let stray: string | null = null;
  for (const layer of layers) {
    eachTile(layer, (column, row, number) => {
      if (stray || !withoutFlips(number) || tileOf(number)) return;
      const where = `layer "${layer.names[0]}" has tile ${withoutFlips(number)} at column ${column}, row ${row}`;
      stray = `${where}, which is in none of its tilesets; leaving such tiles out`;
    });
  }
  return stray;
}

export async function readMap(bytes: ArrayBuffer, url: URL, flaws: string[]): Promise<TiledMap> {
  const text = textOf(bytes, 'a Tiled map');
  if (isXml(text)) throw new Error('it is XML; in Tiled, save or export the map as JSON (.tmj)');
  const map = new Fields(parseJson(text), 'the map');
  if (map.raw('type') === 'tileset') throw new Error('it is a tileset, not a map');
  if (!map.raw('layers') && !map.raw('tilewidth'))
    throw new Error('it is JSON, but not a Tiled map: it has no "layers"');
  const orientation = map.text('orientation') || 'orthogonal';
  if (orientation !== 'orthogonal') throw new Error(`it is ${orientation}, and only orthogonal maps can be drawn`);
  const tileSize = { x: map.count('tilewidth'), y: map.count('tileheight') };
  if (Math.max(tileSize.x, tileSize.y) > LARGEST_TILE) throw new Error(`its tiles are over ${LARGEST_TILE} pixels`);
  const size = { x: map.count('width'), y: map.count('height') };
  // One after the other, so that a map with several faults always names the same one.
  const found: string[] = [];
  const layers = await loadLayers(map, url, found);
  const tileOf = await loadTilesets(map, url, found);
  const stray = findStrayTile(layers, tileOf);
  flaws.push(...found.sort(), ...(stray ? [stray] : []));
  return { size, tileSize, layers, tileOf };
}
