import type { Point } from '../../math/vector.js';
import type { Fields, Properties } from './fields.js';
import type { Reading } from './reading.js';
import { withoutFlips, type Tilesets } from './tilesets.js';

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

/** What the objects that are made from a Tiled template start with. */
interface Template {
  readonly object: Fields;
  readonly properties: Properties;
  /** As the map numbers it. */
  readonly tile: number;
}

async function loadTemplate(path: string, base: URL, tilesets: Tilesets, reading: Reading): Promise<Template> {
  const { fields, url } = await reading.file('template', path, base);
  if (!fields.raw('object')) throw new Error('it is not a Tiled template');
  const [object, set] = [fields.child('object'), fields.child('tileset')];
  const { tile, properties } = object;
  if (!withoutFlips(tile)) return { object, properties, tile: 0 };
  const first = tilesets.firstOf(set.text('source'), url);
  if (!first) throw new Error(`its tileset "${set.text('source')}" is not one of the map's`);
  return { object, properties, tile: (tile - set.whole('firstgid', 1) + first) >>> 0 };
}

function readObject(own: Fields, template: Template | null): MapObject {
  const object = template ? own.over(template.object) : own;
  const points = [...object.list('polygon', 'point'), ...object.list('polyline', 'point')];
  return {
    id: own.id('id', 0),
    name: object.name,
    className: own.className || (template?.object.className ?? ''),
    x: own.number('x'),
    y: own.number('y'),
    width: object.number('width', 0),
    height: object.number('height', 0),
    rotation: object.number('rotation', 0),
    tile: own.tile || (template?.tile ?? 0),
    visible: object.raw('visible') !== false,
    points: points.map((point) => ({ x: point.number('x'), y: point.number('y') })),
    properties: new Map([...(template?.properties ?? []), ...own.properties]),
  };
}

/** A layer's objects. One whose template is missing has only what the map says of it. */
export async function loadObjects(
  layer: Fields,
  base: URL,
  tilesets: Tilesets,
  reading: Reading,
): Promise<MapObject[]> {
  const all = layer.list('objects', 'object');
  const load = async (path: string): Promise<[string, Template | null]> => [
    path,
    path
      ? await reading.unlessFlawed(`the template "${path}"`, () => loadTemplate(path, base, tilesets, reading))
      : null,
  ];
  const templates = new Map(await Promise.all([...new Set(all.map((own) => own.text('template')))].map(load)));
  return all.map((own) => {
    const object = readObject(own, templates.get(own.text('template')) ?? null);
    const properties = object.properties.size + (tilesets.tileOf(object.tile)?.properties.size ?? 0);
    reading.spend('objects, points, properties and tile descriptions', 1 + object.points.length + properties);
    return object;
  });
}
