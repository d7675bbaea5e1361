import { didYouMean } from '../../core/suggest.js';
import type { Properties } from '../tiled/fields.js';
import { eachTile, type MapLayer } from '../tiled/layers.js';
import type { TiledMap } from '../tiled/map-file.js';
import { cellKey } from './cells.js';

/** The cells that are solid, each with the index of the lowest layer that makes it so. */
export type SolidCells = ReadonlyMap<number, number>;

/** What the custom property `solid`, or `collides` as Phaser's users name it, says. */
function markOf(properties: Properties | undefined): boolean | undefined {
  const mark = properties?.get('solid') ?? properties?.get('collides');
  return mark === undefined ? undefined : mark !== false && mark !== 'false' && mark !== 0;
}

function cellsWhere(map: TiledMap, isSolid: (layer: MapLayer, tileMark: boolean | undefined) => boolean): SolidCells {
  const cells = new Map<number, number>();
  map.layers.forEach((layer, index) => {
    const across = Math.round(layer.offset.x / map.tileSize.x);
    const down = Math.round(layer.offset.y / map.tileSize.y);
    eachTile(layer, (column, row, number) => {
      const [tile, key] = [map.tileOf(number), cellKey(column + across, row + down)];
      if (tile && !cells.has(key) && isSolid(layer, markOf(tile.properties))) cells.set(key, index);
    });
  });
  return cells;
}

/** Names are between commas or, where no layer has the name with its spaces, between those. */
function namesIn(text: string, known: readonly string[]): string[] {
  const isKnown = (name: string): boolean => known.some((other) => other.toLowerCase() === name.toLowerCase());
  const parts = isKnown(text) ? [text] : text.split(/\s*,\s*/);
  return parts.flatMap((part) => (isKnown(part) || !part.split(/\s+/).some(isKnown) ? part : part.split(/\s+/)));
}

/**
 * @param solid - The names of layers and groups, or true for what the map marks: all its tiles, if it marks none.
 * @param complain - Told of each name that no layer has.
 */
export function solidCells(map: TiledMap, solid: string | boolean, complain: (text: string) => void): SolidCells {
  if (solid === false) return new Map();
  if (solid === true) {
    const marked = cellsWhere(map, (layer, mark) => mark ?? markOf(layer.properties) ?? false);
    return marked.size ? marked : cellsWhere(map, (layer, mark) => mark ?? markOf(layer.properties) ?? true);
  }
  const known = [...new Set(map.layers.filter(({ chunks }) => chunks.length).flatMap(({ names }) => names))];
  const wanted = new Set<string>();
  for (const name of namesIn(solid, known).filter(Boolean)) {
    const same = known.filter((other) => other.toLowerCase() === name.toLowerCase());
    for (const other of same) wanted.add(other);
    const hint = didYouMean(name, known) || `, only ${known.map((other) => `"${other}"`).join(', ') || 'others'}`;
    if (!same.length) complain(`the map has no tile layer named "${name}"${hint}; ignoring it.`);
  }
  return cellsWhere(map, ({ names }, mark) => mark !== false && names.some((name) => wanted.has(name)));
}
