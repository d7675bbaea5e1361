import { LARGEST_NUMBER } from '../../../core/attributes/numbers.js';
import { clamp, type Point } from '../../../math/vector.js';
import { shown, type Fields } from './fields.js';
import { pictureOf, type Picture } from './images.js';
import { loadObjects, type MapObject } from './map-objects.js';
import { propertiesOf, solidMarkOf } from './properties.js';
import type { MapLoad } from './reading.js';
import { readTileData } from './tile-data.js';
import type { Tilesets } from './tilesets.js';

const MAX_GROUP_DEPTH = 32;
const TYPES = ['tilelayer', 'objectgroup', 'imagelayer', 'group'];
/** The blend modes that Tiled and a canvas both have under one name. */
const BLEND_MODES =
  /^(multiply|screen|overlay|darken|lighten|color-(dodge|burn)|(hard|soft)-light|difference|exclusion)$/;

/** A layer's settings, including those inherited from its groups. */
interface LayerStyle {
  /** Its own name first, then its groups'. */
  readonly names: readonly string[];
  readonly visible: boolean;
  readonly opacity: number;
  /** Red, green and blue, from 0 to 255. */
  readonly tint: readonly number[];
  /** In pixels. */
  readonly offset: Point;
  /** The scroll factor along each axis: at 1 the layer is fixed to the map, and at 0 it is fixed to the view. */
  readonly parallax: Point;
  readonly blend: GlobalCompositeOperation;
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
  /** True if its objects are drawn in list order, and false for top-down order. */
  readonly inOrder: boolean;
  readonly picture: Picture | null;
  /** The axes along which its image repeats. */
  readonly repeat: { readonly x: boolean; readonly y: boolean };
}

const PLAIN: LayerStyle = {
  names: [],
  visible: true,
  opacity: 1,
  tint: [255, 255, 255],
  offset: { x: 0, y: 0 },
  parallax: { x: 1, y: 1 },
  blend: 'source-over',
  solid: undefined,
};

function blendOf(layer: Fields, loading: MapLoad): GlobalCompositeOperation | null {
  const mode = layer.keyword('mode');
  if (mode === 'add') return 'lighter';
  if (BLEND_MODES.test(mode)) return mode as GlobalCompositeOperation;
  if (mode && mode !== 'normal') loading.note(`${layer.where} has the unknown blend mode ${shown(mode)}; ignoring it`);
  return null;
}

function styleOf(layer: Fields, group: LayerStyle, base: URL, loading: MapLoad): LayerStyle {
  // Tiled before 0.15 saves the offset of an image layer as its position.
  const offset = (axis: 'x' | 'y'): number =>
    group.offset[axis] + layer.number(`offset${axis}`, layer.raw('image') ? layer.number(axis, 0) : 0);
  const parallax = (axis: 'x' | 'y'): number =>
    clamp(group.parallax[axis] * layer.number(`parallax${axis}`, 1), -LARGEST_NUMBER, LARGEST_NUMBER);
  const { alpha, rgb } = layer.color('tintcolor') ?? { alpha: 1, rgb: PLAIN.tint };
  return {
    names: [layer.name, ...group.names],
    visible: group.visible && layer.raw('visible') !== false,
    opacity: group.opacity * alpha * layer.opacity,
    tint: group.tint.map((channel, i) => (channel * rgb[i]) / 255),
    offset: { x: offset('x'), y: offset('y') },
    parallax: { x: parallax('x'), y: parallax('y') },
    blend: blendOf(layer, loading) ?? group.blend,
    solid: solidMarkOf(propertiesOf(layer, base, loading)) ?? group.solid,
  };
}

/** Loads a map's layers from the lowest up, with groups flattened. */
export async function loadLayers(map: Fields, base: URL, tilesets: Tilesets, loading: MapLoad): Promise<MapLayer[]> {
  const layers: MapLayer[] = [];
  const readChunk = async (chunk: Fields, layer: Fields): Promise<Chunk> => {
    const [width, height] = ['width', 'height'].map((side) =>
      (chunk.raw(side) === undefined ? map : chunk).whole(side, 1),
    );
    loading.spend('tiles in all its layers', width * height);
    const [column, row] = ['x', 'y'].map((axis) => Math.round(chunk.number(axis, 0)));
    return { column, row, width, numbers: await readTileData(chunk, layer, width, height) };
  };
  const readGroup = async (parent: Fields, group: LayerStyle): Promise<void> => {
    if (group.names.length > MAX_GROUP_DEPTH) throw new Error(`its groups are more than ${MAX_GROUP_DEPTH} deep`);
    for (const layer of parent.list('layers', 'layer', parent === map)) {
      loading.spend('layers and groups');
      const style = styleOf(layer, group, base, loading);
      const type = layer.keyword('type') || 'tilelayer';
      if (!TYPES.includes(type))
        loading.note(`${layer.where} has the unknown type ${shown(type)}; leaving its tiles out`);
      if (type === 'imagelayer' && style.solid && !group.solid)
        loading.note(`${layer.where} is an image, which cannot be solid; draw its shapes in an object layer`);
      if (type === 'group') await readGroup(layer, style);
      else {
        const parts = type !== 'tilelayer' ? [] : layer.raw('chunks') ? layer.list('chunks', 'chunk') : [layer];
        const chunks: Chunk[] = [];
        for (const part of parts) chunks.push(await readChunk(part, layer));
        const objects = await loadObjects(layer, base, tilesets, loading);
        const inOrder = layer.keyword('draworder') === 'index';
        const repeat = { x: Boolean(layer.raw('repeatx')), y: Boolean(layer.raw('repeaty')) };
        layers.push({ ...style, chunks, objects, inOrder, repeat, picture: await pictureOf(layer, base, loading) });
      }
    }
  };
  await readGroup(map, PLAIN);
  return layers;
}

export function isShown({ visible, opacity }: MapLayer): boolean {
  return visible && opacity > 0;
}

/** A layer's tint as a CSS colour, or null for none. */
export function tintOf({ tint }: MapLayer): string | null {
  return tint.every((channel) => channel === 255) ? null : `rgb(${tint.join(' ')})`;
}

export function hasParallax({ parallax }: Pick<MapLayer, 'parallax'>): boolean {
  return parallax.x !== 1 || parallax.y !== 1;
}

/** Visits the tiles of a layer that are not empty. */
export function eachTile({ chunks }: MapLayer, visit: (column: number, row: number, number: number) => void): void {
  for (const { column, row, width, numbers } of chunks) {
    numbers.forEach((number, i) => {
      if (number) visit(column + (i % width), row + Math.floor(i / width), number);
    });
  }
}
