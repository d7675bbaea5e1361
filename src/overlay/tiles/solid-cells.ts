import { didYouMean } from '../../core/suggest.js';
import { Budget } from '../tiled/budget.js';
import { eachTile, type MapLayer } from '../tiled/layers.js';
import type { TiledMap } from '../tiled/map-file.js';
import { folded } from '../tiled/names.js';
import { cellKey } from './cells.js';

/** The cells that are solid, each with the index of the lowest layer that makes it so. */
export type SolidCells = ReadonlyMap<number, number>;

function cellsWhere(map: TiledMap, isSolid: (layer: MapLayer, tileMark: boolean | undefined) => boolean): SolidCells {
  const cells = new Map<number, number>();
  const budget = new Budget();
  map.layers.forEach((layer, index) => {
    const across = Math.round(layer.offset.x / map.tileSize.x);
    const down = Math.round(layer.offset.y / map.tileSize.y);
    eachTile(layer, (column, row, number) => {
      const [tile, key] = [map.tileOf(number), cellKey(column + across, row + down)];
      if (!tile || cells.has(key) || !isSolid(layer, tile.solid)) return;
      if (layer.visible && layer.opacity && tile.art) budget.spend('cells that show something');
      cells.set(key, index);
    });
  });
  return cells;
}

/** Names are between commas or, where no layer has the name with its spaces, between those. */
function namesIn(text: string, known: readonly string[]): string[] {
  const isKnown = (name: string): boolean => known.some((other) => folded(other) === folded(name));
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
    const marked = cellsWhere(map, (layer, mark) => mark ?? layer.solid ?? false);
    return marked.size ? marked : cellsWhere(map, (layer, mark) => mark ?? layer.solid ?? true);
  }
  const known = [...new Set(map.layers.filter(({ chunks }) => chunks.length).flatMap(({ names }) => names))];
  const wanted = new Set<string>();
  for (const name of namesIn(solid, known).filter(Boolean)) {
    const same = known.filter((other) => folded(other) === folded(name));
    for (const other of same) wanted.add(other);
    const hint = didYouMean(name, known) || `, only ${known.map((other) => `"${other}"`).join(', ') || 'others'}`;
    if (!same.length) complain(`the map has no tile layer named "${name}"${hint}; ignoring it.`);
  }
  return cellsWhere(map, ({ names }, mark) => mark !== false && names.some((name) => wanted.has(name)));
}
