import type { Fields } from './fields.js';
import { propertiesOf, type Properties } from './properties.js';
import type { MapLoad } from './reading.js';
import { shapeOf, type Shape } from './shapes.js';
import { withoutFlips, type TileFinder, type Tilesets } from './tilesets.js';

export interface MapObject extends Shape {
  readonly id: number;
  readonly name: string;
  /** Its own class, or else its tile's. */
  readonly className: string;
  /** The object's global tile id (gid), with its flip flags, or 0. */
  readonly tile: number;
  readonly visible: boolean;
  readonly opacity: number;
  /** What a text object says. */
  readonly text: string;
  readonly properties: Properties;
}

/** The defaults for objects that are made from a Tiled template. */
interface Template {
  readonly object: Fields;
  readonly properties: Properties;
  /** The global tile id, in the map's numbering. */
  readonly tile: number;
}

async function loadTemplate(path: string, base: URL, tilesets: Tilesets, loading: MapLoad): Promise<Template> {
  const { fields, url } = await loading.file('template', path, base);
  if (!fields.raw('object')) throw new Error('it is not a Tiled template');
  const [object, set] = [fields.child('object'), fields.child('tileset')];
  const [{ tile }, properties] = [object, propertiesOf(object, url, loading)];
  if (!withoutFlips(tile)) return { object, properties, tile: 0 };
  const first = tilesets.firstOf(set.text('source'), url);
  if (!first) throw new Error(`its tileset "${set.text('source')}" is not one of the map's`);
  return { object, properties, tile: (tile - set.whole('firstgid', 1) + first) >>> 0 };
}

function readObject(own: Fields, template: Template | null, properties: Properties, tileOf: TileFinder): MapObject {
  const object = template ? own.over(template.object) : own;
  const id = own.id('id', 0);
  const tile = own.tile || (template?.tile ?? 0);
  return {
    ...shapeOf(object, object.name ? `object "${object.name}"` : id ? `object ${id}` : own.where),
    id,
    name: object.name,
    className: own.className || template?.object.className || (tileOf(tile)?.className ?? ''),
    tile,
    visible: object.raw('visible') !== false,
    opacity: object.opacity,
    text: object.child('text').text('text'),
    properties: new Map([...(template?.properties ?? []), ...properties]),
  };
}

/** Loads a layer's objects. An object whose template is missing has only the fields that are in the map. */
export async function loadObjects(
  layer: Fields,
  base: URL,
  tilesets: Tilesets,
  loading: MapLoad,
): Promise<MapObject[]> {
  const all = layer.list('objects', 'object');
  const load = async (path: string): Promise<[string, Template | null]> => [
    path,
    path ? await loading.optional(`the template "${path}"`, () => loadTemplate(path, base, tilesets, loading)) : null,
  ];
  const templates = new Map(await Promise.all([...new Set(all.map((own) => own.text('template')))].map(load)));
  for (const [path, template] of templates) if (path && !template) loading.missingTemplates.add(path);
  return all.map((own) => {
    const template = templates.get(own.text('template')) ?? null;
    const object = readObject(own, template, propertiesOf(own, base, loading), tilesets.tileOf);
    const properties = object.properties.size + (tilesets.tileOf(object.tile)?.properties.size ?? 0);
    loading.spend('objects, points, properties and tile descriptions', 1 + object.points.length + properties);
    return object;
  });
}
