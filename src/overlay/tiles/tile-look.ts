import { ZERO } from '../../math/vector.js';
import type { Appearance } from '../../render/look.js';
import { isPixelated } from '../filter.js';
import type { TileMap } from '../tile-map.js';
import type { TiledMap } from '../tiled/map-file.js';
import { Atlas } from './atlas.js';
import type { SolidCells } from './solid-cells.js';
import { stacksOf } from './stacks.js';
import { thumbnailOf, type Thumbnail } from './thumbnail.js';
import { stretchOf, TileModel, type Relief } from './tile-model.js';

const UNPAINTED = { texture: null, metalness: null, roughness: null, emissive: null };

/** One map as it is drawn, in the scene and on a minimap. */
export class TileLook {
  readonly relief: Relief;
  /** Null for a map that shows nothing. */
  readonly thumbnail: Thumbnail | null = null;
  readonly #model: TileModel | null = null;

  /** Throws if the map is too large to draw. */
  constructor({ filter, unlit }: TileMap, map: TiledMap, blocks: SolidCells, relief: Relief) {
    this.relief = relief;
    const stacks = stacksOf(map, blocks);
    const atlas = new Atlas([...stacks.flat.values(), ...stacks.raised.values()], map.tileSize);
    if (![...atlas.slots.values()].some(({ mean }) => mean[3])) return;
    const pixelated = isPixelated(filter, map.tileSize.x, map.tileSize.y);
    this.#model = new TileModel(stacks, atlas, relief, { pixelated, unlit });
    this.thumbnail = thumbnailOf(stacks, atlas);
  }

  appearanceFor({ tileSize, color, opacity }: TileMap): Appearance | null {
    const model = this.#model;
    const stretch = stretchOf(this.relief, tileSize);
    const paint = { ...UNPAINTED, color, opacity };
    return model && { form: { model, shape: null, stretch, shift: ZERO }, paint, drawDistance: 0, floor: null };
  }

  dispose(): void {
    this.#model?.dispose();
  }
}
