import { isRecord } from '../../../core/attributes/records.js';
import { causeOf } from '../../../core/diagnostics/problems.js';
import type { Point } from '../../../math/vector.js';
import type { Cutout } from '../../overlay/flat-image.js';
import { animationOf, type Animation } from './animation.js';
import { Fields } from './fields.js';
import { pictureOf, type Picture } from './images.js';
import { addressesOf } from './paths.js';
import { propertiesOf, solidMarkOf, type Properties } from './properties.js';
import type { OwnFile, MapLoad } from './reading.js';
import { canCollide, shapeOf, type Shape } from './shapes.js';

/** The top four bits of a global tile id are flip flags. The fourth is for hexagonal maps. */
export const FLIP = { across: 0x80000000, down: 0x40000000, diagonal: 0x20000000 };
const NUMBER_BITS = 0x0fffffff;

export type Art = Cutout & { readonly image: Picture };

export interface Tile {
  /** The tile's id in its tileset. */
  readonly id: number;
  readonly tileset: string;
  readonly className: string;
  readonly properties: Properties;
  /** Whether the map marks it as solid, or as not. */
  readonly solid: boolean | undefined;
  /** Null where its image is missing. */
  readonly art: Art | null;
  /** The animation that is drawn in place of `art`. */
  readonly animation: Animation<Art | null> | null;
  /** The size in pixels. It is known without the image, so that collisions do not depend on the image. */
  readonly size: Point;
  /** From the collision editor, in its own pixels. */
  readonly shapes: readonly Shape[];
  /** Pixels by which it is shifted when drawn. */
  readonly offset: Point;
  /** The point of the tile that an object's position refers to, from 0 to 1 on each axis. */
  readonly anchor: Point;
  /** Whether a layer draws it at the size of a cell, instead of its own size. */
  readonly fillsCell: boolean;
  /** Whether it keeps its aspect ratio when it is resized. */
  readonly keepsShape: boolean;
}

interface Tileset {
  readonly first: number;
  readonly url: URL;
  tile(id: number): Tile | null;
}

const UNDESCRIBED = new Fields({}, 'a tile');

function anchorOf(alignment: string): Point {
  if (!alignment || alignment === 'unspecified') return { x: 0, y: 1 };
  const along = (low: string, high: string): number =>
    alignment.includes(low) ? 0 : alignment.includes(high) ? 1 : 0.5;
  return { x: along('left', 'right'), y: along('top', 'bottom') };
}

/** Returns a function that locates a tile in a tileset's single image. */
function gridOf(set: Fields, image: Picture | null): (id: number) => Tile['art'] | undefined {
  const [width, height] = [set.whole('tilewidth', 1), set.whole('tileheight', 1)];
  const [margin, spacing] = [set.number('margin', 0), set.number('spacing', 0)];
  if (!image) return () => null;
  // Count from the image, as Tiled does. The file's own counts are out of date once the image has grown.
  const columns = Math.floor((image.width - margin + spacing) / (width + spacing));
  const rows = Math.floor((image.height - margin + spacing) / (height + spacing));
  return (id) => {
    const x = margin + (id % columns) * (width + spacing);
    const y = margin + Math.floor(id / columns) * (height + spacing);
    return columns > 0 && id < columns * rows ? { image, x, y, width, height } : undefined;
  };
}

async function ownArt(tile: Fields, base: URL, loading: MapLoad): Promise<Tile['art']> {
  const image = await pictureOf(tile, base, loading);
  if (!image) return null;
  const [width, height] = [tile.whole('width', 1, image.width), tile.whole('height', 1, image.height)];
  return { image, x: tile.number('x', 0), y: tile.number('y', 0), width, height };
}

/** The tiles that a tileset has entries for. Tiled before 1.2 saves them, and their properties, keyed by id. */
function describedIn(set: Fields): Fields[] {
  if (Array.isArray(set.raw('tiles'))) return set.list('tiles', 'tile');
  const [tiles, properties, types] = ['tiles', 'tileproperties', 'tilepropertytypes']
    .map((key) => set.raw(key))
    .map((byId) => (isRecord(byId) ? byId : {}));
  return Object.keys({ ...tiles, ...properties })
    .filter((id) => /^\d{1,9}$/.test(id))
    .map((id) => {
      const where = `tile ${id} of ${set.where}`;
      return new Fields(
        { id: Number(id), properties: properties[id], propertytypes: types[id] },
        where,
        new Fields(isRecord(tiles[id]) ? tiles[id] : {}, where),
      );
    });
}

function collisionShapesOf(tile: Fields, where: string, base: URL, loading: MapLoad): Shape[] {
  const group = tile.child('objectgroup');
  return group.list('objects', 'shape').flatMap((object) => {
    const shape = shapeOf(object, `a collision shape of ${where}`);
    loading.spend('objects, points, properties and tile descriptions', 1 + shape.points.length);
    return canCollide(shape) && solidMarkOf(propertiesOf(object, base, loading)) !== false ? shape : [];
  });
}

async function fileOf(entry: Fields, map: URL, loading: MapLoad): Promise<OwnFile> {
  const source = entry.text('source');
  try {
    const file = source ? await loading.file('tileset', source, map) : { fields: entry, url: map };
    if (source && !['tilewidth', 'image', 'tiles'].some((key) => file.fields.raw(key)))
      throw new Error('it is not a Tiled tileset');
    return file;
  } catch (error) {
    throw new Error(`its tileset "${source}" could not be loaded: ${causeOf(error)}`, { cause: error });
  }
}

async function loadTileset(entry: Fields, map: URL, loading: MapLoad): Promise<Tileset> {
  const first = entry.whole('firstgid', 1);
  const { fields: set, url } = await fileOf(entry, map, loading);
  const listed = describedIn(set);
  loading.spend('objects, points, properties and tile descriptions', listed.length);
  const indexes = new Map(listed.map((tile, index) => [tile.id('id'), index]));
  const arts = await Promise.all(listed.map((tile) => ownArt(tile, url, loading)));
  const inGrid = set.text('image') ? gridOf(set, await pictureOf(set, url, loading)) : null;
  // One object for each tile, so that an animation's frames can be compared.
  const cutouts = new Map<number, Art | null | undefined>();
  const artOf = (id: number): Art | null | undefined => {
    if (!cutouts.has(id)) cutouts.set(id, inGrid ? inGrid(id) : arts.at(indexes.get(id) ?? Infinity));
    return cutouts.get(id);
  };
  const shift = set.child('tileoffset');
  const shared = {
    tileset: set.name,
    offset: { x: shift.number('x', 0), y: shift.number('y', 0) },
    anchor: anchorOf(set.keyword('objectalignment')),
    fillsCell: set.keyword('tilerendersize') === 'grid',
    keepsShape: set.keyword('fillmode') === 'preserve-aspect-fit',
  };
  return {
    first,
    url,
    tile(id) {
      const art = artOf(id);
      if (art === undefined) return null;
      const tile = listed.at(indexes.get(id) ?? Infinity) ?? UNDESCRIBED;
      const where = `tile ${id} of tileset "${set.name}"`;
      const properties = propertiesOf(tile, url, loading);
      const animation = animationOf(tile, (frame) => {
        const shown = artOf(frame);
        if (shown === undefined)
          loading.note(`the animation of ${where} has tile ${frame}, which is not in the tileset`);
        return shown ?? null;
      });
      loading.spend(
        'objects, points, properties and tile descriptions',
        properties.size + (animation?.frames.length ?? 0),
      );
      const side = (key: 'width' | 'height'): number =>
        art?.[key] ?? (tile.number(key, tile.number(`image${key}`, 0)) || set.number(`tile${key}`, 0) || 1);
      const shapes = collisionShapesOf(tile, where, url, loading);
      if (shapes.length && set.child('grid').keyword('orientation') === 'isometric')
        loading.note(`tileset "${set.name}" is isometric; reading its collision shapes as orthogonal`);
      const [{ className }, size] = [tile, { x: side('width'), y: side('height') }];
      return { ...shared, id, art, animation, size, shapes, className, properties, solid: solidMarkOf(properties) };
    },
  };
}

/** Finds a tile by its global id, ignoring the flip flags. */
export type TileFinder = (number: number) => Tile | null;

export interface Tilesets {
  readonly tileOf: TileFinder;
  /** The map's `firstgid` for a tileset that another file refers to, if the map has that tileset. */
  firstOf(path: string, base: URL): number | undefined;
}

export async function loadTilesets(map: Fields, base: URL, loading: MapLoad): Promise<Tilesets> {
  const entries = map.list('tilesets', 'tileset');
  loading.spend('tilesets', entries.length);
  const loaded = await Promise.allSettled(entries.map((entry) => loadTileset(entry, base, loading)));
  // If several tilesets fail, report the first in the file, whichever download ends first.
  const sets = loaded.map((result) => {
    if (result.status === 'rejected') throw result.reason;
    return result.value;
  });
  sets.sort((a, b) => b.first - a.first);
  const known = new Map<number, Tile | null>();
  return {
    tileOf(flipped) {
      const number = withoutFlips(flipped);
      if (!known.has(number)) {
        const set = sets.find(({ first }) => first <= number);
        known.set(number, set?.tile(number - set.first) ?? null);
      }
      return known.get(number) ?? null;
    },
    firstOf(path, from) {
      const addresses = addressesOf(path, from).map(({ href }) => href);
      return sets.find(({ url }) => addresses.includes(url.href))?.first;
    },
  };
}

export function withoutFlips(number: number): number {
  return number & NUMBER_BITS;
}
