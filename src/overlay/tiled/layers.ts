import type { Point } from '../../math/vector.js';
import { readTiledColor, type Fields, type Properties } from './fields.js';
import { pictureOf, type Picture } from './images.js';
import { readTileData } from './tile-data.js';

/** In all the layers of a map together. */
const MOST_TILES = 2 ** 23;
const DEEPEST_GROUP = 32;

/** What a layer has, with what it takes from the groups that it is in. */
export interface LayerStyle {
  /** Its own name first, then its groups'. */
  readonly names: readonly string[];
  readonly visible: boolean;
  readonly opacity: number;
  /** Red, green and blue, from 0 to 255. */
  readonly tint: readonly number[];
  /** In pixels. */
  readonly offset: Point;
  readonly properties: Properties;
}

/** A rectangle of tiles: a whole layer, or a part of one in an infinite map. */
export interface Chunk {
  readonly column: number;
  readonly row: number;
  readonly width: number;
  readonly numbers: Uint32Array;
}

/** In pixels. */
export interface MapObject extends Point {
  readonly id: number;
  readonly name: string;
  readonly className: string;
  readonly width: number;
  readonly height: number;
  /** Degrees clockwise, about its position. */
  readonly rotation: number;
  /** The number of the tile that it shows, or 0. */
  readonly tile: number;
  readonly visible: boolean;
  readonly points: readonly Point[];
  readonly properties: Properties;
}

export interface MapLayer extends LayerStyle {
  readonly chunks: readonly Chunk[];
  readonly objects: readonly MapObject[];
  readonly picture: Picture | null;
}

const PLAIN: LayerStyle = {
  names: [],
  visible: true,
  opacity: 1,
  tint: [255, 255, 255],
  offset: { x: 0, y: 0 },
  properties: new Map(),
};

function styleOf(layer: Fields, group: LayerStyle): LayerStyle {
  const { alpha, rgb } = readTiledColor(layer.text('tintcolor')) ?? { alpha: 1, rgb: PLAIN.tint };
  return {
    names: [layer.text('name'), ...group.names],
    visible: group.visible && layer.raw('visible') !== false,
    opacity: group.opacity * alpha * Math.min(1, Math.max(0, layer.number('opacity', 1))),
    tint: group.tint.map((channel, i) => (channel * rgb[i]) / 255),
    offset: { x: group.offset.x + layer.number('offsetx', 0), y: group.offset.y + layer.number('offsety', 0) },
    properties: new Map([...group.properties, ...layer.properties]),
  };
}

function readObject(object: Fields, flaws: string[]): MapObject {
  const template = object.text('template');
  const flaw = `objects that are made from the Tiled template "${template}" need "Detach templates" among its export options`;
  if (template && !flaws.includes(flaw)) flaws.push(flaw);
  const points = [...object.list('polygon', 'point'), ...object.list('polyline', 'point')];
  return {
    id: object.number('id', 0),
    name: object.text('name'),
    className: object.className,
    x: object.number('x'),
    y: object.number('y'),
    width: object.number('width', 0),
    height: object.number('height', 0),
    rotation: object.number('rotation', 0),
    tile: object.number('gid', 0) >>> 0,
    visible: object.raw('visible') !== false,
    points: points.map((point) => ({ x: point.number('x'), y: point.number('y') })),
    properties: object.properties,
  };
}

/** A map's layers from the lowest up, taken out of their groups. */
export async function loadLayers(map: Fields, base: URL, flaws: string[]): Promise<MapLayer[]> {
  const layers: MapLayer[] = [];
  let tiles = 0;
  const readChunk = async (chunk: Fields, layer: Fields): Promise<Chunk> => {
    const [width, height] = ['width', 'height'].map((side) =>
      (chunk.raw(side) === undefined ? map : chunk).count(side),
    );
    if ((tiles += width * height) > MOST_TILES) throw new Error(`its layers have more than ${MOST_TILES} tiles in all`);
    const [column, row] = ['x', 'y'].map((axis) => Math.round(chunk.number(axis, 0)));
    return { column, row, width, numbers: await readTileData(chunk, layer, width, height) };
  };
  const readGroup = async (parent: Fields, group: LayerStyle): Promise<void> => {
    if (group.names.length > DEEPEST_GROUP) throw new Error(`its groups are more than ${DEEPEST_GROUP} deep`);
    for (const layer of parent.list('layers', 'layer', parent === map)) {
      const style = styleOf(layer, group);
      const type = layer.text('type') || 'tilelayer';
      if (type === 'group') await readGroup(layer, style);
      else {
        const parts = type !== 'tilelayer' ? [] : layer.raw('chunks') ? layer.list('chunks', 'chunk') : [layer];
        const chunks: Chunk[] = [];
        for (const part of parts) chunks.push(await readChunk(part, layer));
        const objects = layer.list('objects', 'object').map((object) => readObject(object, flaws));
        layers.push({ ...style, chunks, objects, picture: await pictureOf(layer, base, flaws) });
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
