import { toLocal } from '../../math/pose.js';
import { divide, ONE, scaled, type Point } from '../../math/vector.js';
import { mapPixel } from './drawing/relief.js';
import type { TileMap } from './tile-map.js';
import type { TiledMap } from './tiled/map-file.js';
import { folded } from './tiled/names.js';

/** One tile of a `<tile-map>`. */
export interface MapTile {
  readonly layer: string;
  readonly column: number;
  readonly row: number;
  readonly tileset: string;
  /** The tile's id in its tileset, as Tiled shows it. */
  readonly id: number;
  /** Its class in Tiled, or an empty string. */
  readonly className: string;
  /** Its custom properties. */
  readonly properties: Readonly<Record<string, string | number | boolean>>;
}

/** The uppermost tile at a pixel of a map, in any layer or in the layer or group named. */
function tileIn({ layers, tileSize, tileOf }: TiledMap, pixel: Point, name: string | null): MapTile | null {
  const wanted = folded(String(name));
  for (const { names, offset, chunks } of [...layers].reverse()) {
    if (name !== null && !names.some((own) => folded(own) === wanted)) continue;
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

/** Like `tileIn`, at a point of the element's plane. */
export function tileAt(element: TileMap, map: TiledMap, at: Point, name: string | null): MapTile | null {
  const { ownPlane: plane, sceneNode, tileSize } = element;
  const local = toLocal(sceneNode.world, plane.worldOf(at, plane.heightOf(sceneNode.world.position)));
  return tileIn(map, mapPixel({ kind: plane.kind, cell: map.tileSize }, divide(local, scaled(ONE, tileSize))), name);
}
