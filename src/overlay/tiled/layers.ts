import { clamp, type Point } from '../../math/vector.js';
import { shown, solidMarkOf, type Fields } from './fields.js';
import { pictureOf, type Picture } from './images.js';
import { loadObjects, type MapObject } from './map-objects.js';
import type { Reading } from './reading.js';
import { readTileData } from './tile-data.js';
import type { Tilesets } from './tilesets.js';

const DEEPEST_GROUP = 32;
const TYPES = ['tilelayer', 'objectgroup', 'imagelayer', 'group'];

/** What a layer has, with what it takes from the groups that it is in. */
interface LayerStyle {
  /** Its own name first, then its groups'. */
  readonly names: readonly string[];
  readonly visible: boolean;
  readonly opacity: number;
  /** Red, green and blue, from 0 to 255. */
  readonly tint: readonly number[];
  /** In pixels. */
  readonly offset: Point;
  /** Whether the map marks it as solid, or as not. */
  readonly solid: boolean | undefined;
}

/** A rectangle of tiles: a whole layer, or a part of one in an infinite map. */
interface Chunk {
  readonly column: number;
  readonly row: number;
  readonly width: number;
  readonly numbers: Uint32Array;
}

export interface MapLayer extends LayerStyle {
  readonly chunks: readonly Chunk[];
  readonly objects: readonly MapObject[];
  /** Its objects are drawn in their order, and not from the top down. */
  readonly inOrder: boolean;
  readonly picture: Picture | null;
}

const PLAIN: LayerStyle = {
  names: [],
  visible: true,
  opacity: 1,
  tint: [255, 255, 255],
  offset: { x: 0, y: 0 },
  solid: undefined,
};

function styleOf(layer: Fields, group: LayerStyle): LayerStyle {
  const { alpha, rgb } = layer.color('tintcolor') ?? { alpha: 1, rgb: PLAIN.tint };
  return {
    names: [layer.name, ...group.names],
    visible: group.visible && layer.raw('visible') !== false,
    opacity: group.opacity * alpha * clamp(layer.number('opacity', 1), 0, 1),
    tint: group.tint.map((channel, i) => (channel * rgb[i]) / 255),
    offset: { x: group.offset.x + layer.number('offsetx', 0), y: group.offset.y + layer.number('offsety', 0) },
    solid: solidMarkOf(layer.properties) ?? group.solid,
  };
}

/** A map's layers from the lowest up, taken out of their groups. */
export async function loadLayers(map: Fields, base: URL, tilesets: Tilesets, reading: Reading): Promise<MapLayer[]> {
  const layers: MapLayer[] = [];
  const readChunk = async (chunk: Fields, layer: Fields): Promise<Chunk> => {
    const [width, height] = ['width', 'height'].map((side) =>
      (chunk.raw(side) === undefined ? map : chunk).whole(side, 1),
    );
    reading.spend('tiles in all its layers', width * height);
    const [column, row] = ['x', 'y'].map((axis) => Math.round(chunk.number(axis, 0)));
    return { column, row, width, numbers: await readTileData(chunk, layer, width, height) };
  };
  const readGroup = async (parent: Fields, group: LayerStyle): Promise<void> => {
    if (group.names.length > DEEPEST_GROUP) throw new Error(`its groups are more than ${DEEPEST_GROUP} deep`);
    for (const layer of parent.list('layers', 'layer', parent === map)) {
      reading.spend('layers and groups');
      const style = styleOf(layer, group);
      const type = layer.keyword('type') || 'tilelayer';
      if (!TYPES.includes(type))
        reading.note(`${layer.where} has the unknown type ${shown(type)}; leaving its tiles out`);
      if (type === 'group') await readGroup(layer, style);
      else {
        const parts = type !== 'tilelayer' ? [] : layer.raw('chunks') ? layer.list('chunks', 'chunk') : [layer];
        const chunks: Chunk[] = [];
        for (const part of parts) chunks.push(await readChunk(part, layer));
        const objects = await loadObjects(layer, base, tilesets, reading);
        const inOrder = layer.keyword('draworder') === 'index';
        layers.push({ ...style, chunks, objects, inOrder, picture: await pictureOf(layer, base, reading) });
      }
    }
  };
  await readGroup(map, PLAIN);
  return layers;
}

/** Visits the tiles of a layer that are not empty. */
export function eachTile({ chunks }: MapLayer, visit: (column: number, row: number, number: number) => void): void {
  for (const { column, row, width, numbers } of chunks) {
    numbers.forEach((number, i) => {
      if (number) visit(column + (i % width), row + Math.floor(i / width), number);
    });
  }
}
