import type { Point } from '../../math/vector.js';
import type { TiledMap } from '../tiled/map-file.js';

/** One tile of a `<tile-map>`. */
export interface MapTile {
  readonly layer: string;
  readonly column: number;
  readonly row: number;
  readonly tileset: string;
  /** Its number in its tileset, as Tiled shows it. */
  readonly id: number;
  /** Its class in Tiled, or an empty text. */
  readonly className: string;
  /** Its custom properties. */
  readonly properties: Readonly<Record<string, string | number | boolean>>;
}

/** The uppermost tile at a pixel of a map, in any layer or in the layer or group named. */
export function tileIn({ layers, tileSize, tileOf }: TiledMap, pixel: Point, name: string | null): MapTile | null {
  for (const { names, offset, chunks } of [...layers].reverse()) {
    if (name !== null && !names.includes(name)) continue;
    const [column, row] = [
      Math.floor((pixel.x - offset.x) / tileSize.x),
      Math.floor((pixel.y - offset.y) / tileSize.y),
    ];
    for (const chunk of chunks) {
      const [across, down] = [column - chunk.column, row - chunk.row];
      if (across < 0 || across >= chunk.width || down < 0) continue;
      const tile = tileOf(chunk.numbers.at(down * chunk.width + across) ?? 0);
      if (!tile) continue;
      const { tileset, id, className } = tile;
      return { layer: names[0], column, row, tileset, id, className, properties: Object.fromEntries(tile.properties) };
    }
  }
  return null;
}
