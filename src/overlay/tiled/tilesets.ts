import { download } from '../../assets/download.js';
import { causeOf } from '../../core/problems.js';
import type { Point } from '../../math/vector.js';
import type { Cutout } from '../flat-image.js';
import { Fields, beside, isXml, parseJson, textOf, type Properties } from './fields.js';
import { pictureOf, type Picture } from './images.js';
import { readXmlTileset } from './xml-tileset.js';

/** The top four bits of a tile's number say how it is flipped. The fourth is for hexagonal maps. */
export const FLIP = { across: 0x80000000, down: 0x40000000, diagonal: 0x20000000 };
const NUMBER_BITS = 0x0fffffff;

export interface Tile {
  /** Its number in its tileset. */
  readonly id: number;
  readonly tileset: string;
  readonly className: string;
  readonly properties: Properties;
  /** Null where its image is missing. */
  readonly art: (Cutout & { readonly image: Picture }) | null;
  /** Pixels by which it is shifted when drawn. */
  readonly offset: Point;
  /** The point of it that an object's position names, from 0 to 1 each way. */
  readonly anchor: Point;
}

interface Tileset {
  readonly first: number;
  tile(id: number): Tile | null;
}

function anchorOf(alignment: string): Point {
  if (!alignment || alignment === 'unspecified') return { x: 0, y: 1 };
  const along = (low: string, high: string): number =>
    alignment.includes(low) ? 0 : alignment.includes(high) ? 1 : 0.5;
  return { x: along('left', 'right'), y: along('top', 'bottom') };
}

/** Where a tile is in a tileset's one image. */
function gridOf(set: Fields, image: Picture | null): (id: number) => Tile['art'] | undefined {
  const [width, height] = [set.count('tilewidth'), set.count('tileheight')];
  const [margin, spacing] = [set.number('margin', 0), set.number('spacing', 0)];
  if (!image) return () => null;
  // Tiled counts from the image too, and the file's own counts are out of date once the image has grown.
  const columns = Math.floor((image.width - margin + spacing) / (width + spacing));
  const rows = Math.floor((image.height - margin + spacing) / (height + spacing));
  return (id) => {
    const x = margin + (id % columns) * (width + spacing);
    const y = margin + Math.floor(id / columns) * (height + spacing);
    return id < columns * rows ? { image, x, y, width, height } : undefined;
  };
}

async function ownArt(tile: Fields, base: URL, flaws: string[]): Promise<Tile['art']> {
  const image = await pictureOf(tile, base, flaws);
  if (!image) return null;
  const [width, height] = [tile.count('width', image.width), tile.count('height', image.height)];
  return { image, x: tile.number('x', 0), y: tile.number('y', 0), width, height };
}

async function fetchTileset(source: string, base: URL): Promise<[Fields, URL]> {
  try {
    const url = beside(source, base);
    const text = textOf(await download(url), 'a Tiled tileset');
    return [new Fields(isXml(text) ? readXmlTileset(text) : parseJson(text), `the tileset "${source}"`), url];
  } catch (error) {
    throw new Error(`its tileset "${source}" could not be loaded: ${causeOf(error)}`, { cause: error });
  }
}

async function loadTileset(entry: Fields, map: URL, flaws: string[]): Promise<Tileset> {
  const first = entry.count('firstgid');
  const [set, base] = entry.text('source') ? await fetchTileset(entry.text('source'), map) : [entry, map];
  // Tiled before 1.2 saves `tiles` as an object.
  const listed = Array.isArray(set.raw('tiles')) ? set.list('tiles', 'tile') : [];
  const described = new Map(listed.map((tile) => [tile.number('id'), tile]));
  const arts = await Promise.all(listed.map((tile) => ownArt(tile, base, flaws)));
  const collection = new Map(listed.map((tile, i) => [tile.number('id'), arts[i]]));
  const artOf = set.text('image') ? gridOf(set, await pictureOf(set, base, flaws)) : (id: number) => collection.get(id);
  const shift = set.child('tileoffset');
  const shared = {
    tileset: set.text('name'),
    offset: { x: shift.number('x', 0), y: shift.number('y', 0) },
    anchor: anchorOf(set.text('objectalignment')),
  };
  return {
    first,
    tile(id) {
      const [art, own] = [artOf(id), described.get(id)];
      if (art === undefined) return null;
      return { ...shared, id, art, className: own?.className ?? '', properties: own?.properties ?? new Map() };
    },
  };
}

/** Finds a tile by its number in the map, whatever its flips. */
export type TileFinder = (number: number) => Tile | null;

export async function loadTilesets(map: Fields, base: URL, flaws: string[]): Promise<TileFinder> {
  const sets = await Promise.all(map.list('tilesets', 'tileset').map((entry) => loadTileset(entry, base, flaws)));
  sets.sort((a, b) => b.first - a.first);
  const known = new Map<number, Tile | null>();
  return (flipped) => {
    const number = flipped & NUMBER_BITS;
    if (!known.has(number)) {
      const set = sets.find(({ first }) => first <= number);
      known.set(number, set?.tile(number - set.first) ?? null);
    }
    return known.get(number) ?? null;
  };
}

export function withoutFlips(number: number): number {
  return number & NUMBER_BITS;
}
