import { refuseWebPage } from '../../../assets/cache/download.js';
import type { Point } from '../../../math/vector.js';
import { Fields } from './fields.js';
import { eachTile, loadLayers, type MapLayer } from './layers.js';
import { noteOmissions } from './omissions.js';
import { MapLoad } from './reading.js';
import { loadTilesets, withoutFlips, type TileFinder } from './tilesets.js';

/** The maximum side of a tile, in pixels. */
const MAX_TILE_SIZE = 1024;

/** A Tiled map, with all the files that it refers to. */
export interface TiledMap {
  /** Columns and rows. */
  readonly size: Point;
  /** In pixels. */
  readonly tileSize: Point;
  /** The render order along a row and down the rows, as 1 or −1. It matters where tiles overlap. */
  readonly order: Point;
  /** When this pixel is at the centre of the view, layers with parallax are not displaced. */
  readonly parallaxOrigin: Point;
  /** As a CSS colour. */
  readonly background: string | null;
  readonly layers: readonly MapLayer[];
  readonly tileOf: TileFinder;
  /** How many of its object templates could not be loaded. */
  readonly missingTemplates: number;
}

/** Reads and counts the different tiles, and notes the first that is in no tileset. */
function checkTiles(layers: readonly MapLayer[], tileOf: TileFinder, loading: MapLoad): void {
  const seen = new Set([0]);
  let stray = false;
  for (const layer of layers) {
    eachTile(layer, (column, row, flipped) => {
      const number = withoutFlips(flipped);
      if (seen.has(number)) return;
      seen.add(number);
      loading.spend('different tiles');
      if (tileOf(number) || stray) return;
      stray = true;
      const where = `layer "${layer.names[0]}" has tile ${number} at column ${column}, row ${row}`;
      loading.note(`${where}, which is in none of its tilesets; leaving such tiles out`);
    });
  }
}

export async function readMap(bytes: ArrayBuffer, url: URL, warnings: string[]): Promise<TiledMap> {
  const loading = new MapLoad();
  refuseWebPage(bytes, 'a Tiled map');
  const map = new Fields(loading.parse(bytes, 'map'), 'the map');
  if (map.keyword('type') === 'world' || map.raw('maps'))
    throw new Error('it is a world, not a map; give each of its maps a <tile-map>');
  if (map.keyword('type') === 'tileset') throw new Error('it is a tileset, not a map');
  if (!map.raw('layers') && !map.raw('tilewidth'))
    throw new Error('it is JSON, but not a Tiled map: it has no "layers"');
  const orientation = map.keyword('orientation') || 'orthogonal';
  if (orientation !== 'orthogonal') throw new Error(`it is ${orientation}, and only orthogonal maps can be drawn`);
  const tileSize = { x: map.whole('tilewidth', 1), y: map.whole('tileheight', 1) };
  if (Math.max(tileSize.x, tileSize.y) > MAX_TILE_SIZE) throw new Error(`its tiles are over ${MAX_TILE_SIZE} pixels`);
  const least = map.raw('infinite') ? 0 : 1;
  const size = { x: map.whole('width', least), y: map.whole('height', least) };
  const [across, down] = map.keyword('renderorder').split('-');
  const order = { x: across === 'left' ? -1 : 1, y: down === 'up' ? -1 : 1 };
  const tilesets = await loadTilesets(map, url, loading);
  const layers = await loadLayers(map, url, tilesets, loading);
  checkTiles(layers, tilesets.tileOf, loading);
  noteOmissions(layers, tilesets.tileOf, loading);
  warnings.push(...loading.warnings);
  const parallaxOrigin = { x: map.number('parallaxoriginx', 0), y: map.number('parallaxoriginy', 0) };
  const background = map.color('backgroundcolor')?.alpha ? `#${map.keyword('backgroundcolor').slice(-6)}` : null;
  return {
    size,
    tileSize,
    order,
    parallaxOrigin,
    background,
    layers,
    tileOf: tilesets.tileOf,
    missingTemplates: loading.missingTemplates.size,
  };
}
