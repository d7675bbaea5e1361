import { download } from '../../assets/cache/download.js';
import { FileKind } from '../../assets/cache/file-slot.js';
import { LazyPart } from '../../core/loading/lazy-part.js';
import type { TiledMap } from './tiled/map-file.js';

/** This part has always loaded by the time that a map has. */
export const mapping = new LazyPart('the code for <tile-map>', () => import('./mapping.js'));

async function loadMap(url: URL, warnings: string[]): Promise<TiledMap> {
  const [bytes, { readMap }] = await Promise.all([download(url), mapping.load()]);
  return readMap(bytes, url, warnings);
}

/** A map's images are freed with it. */
export const mapFiles = new FileKind<TiledMap>(loadMap, () => undefined);
