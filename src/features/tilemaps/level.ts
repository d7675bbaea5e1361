import { FileSlot } from '../../assets/cache/file-slot.js';
import type { ColliderShape } from '../../physics/colliders/collider-shape.js';
import { RenderSystem } from '../../render/render-system.js';
import type { TileRenderable } from './drawing/tile-renderable.js';
import { mapFiles, mapping } from './map-files.js';
import type { Terrain } from './terrain.js';
import type { TileMap } from './tile-map.js';
import type { TiledMap } from './tiled/map-file.js';
import type { MapObject } from './tiled/map-objects.js';

/** The files, renderable and colliders of one `<tile-map>`. */
export class Level {
  readonly #element: TileMap;
  /** Every map that the element has loaded, so that a restore never waits for a download. */
  readonly #files = new Map<string, FileSlot<TiledMap>>();
  #terrain: Terrain | null = null;
  /** A key of the attributes that the terrain was built for. */
  #builtKey = '';
  #src: string | null = null;

  constructor(element: TileMap) {
    this.#element = element;
  }

  get map(): TiledMap | null {
    return this.#file?.value ?? null;
  }

  get loading(): boolean {
    return this.#file?.pending ?? false;
  }

  get renderable(): TileRenderable | null {
    return this.#terrain?.renderable ?? null;
  }

  get colliderShapes(): ColliderShape[] {
    return this.#terrain?.colliderShapes ?? [];
  }

  /** Whether an object of its map is part of its collider. */
  isSolid(object: MapObject): boolean {
    return this.#terrain?.solidObjects.has(object) ?? false;
  }

  /** Starts to download the map that `src` names, and drops any other that failed or is still loading. */
  load(): void {
    const { src, runtime } = this.#element;
    // Returning to a map retries its missing images and templates. A restore does not, since it cannot wait.
    if (src !== this.#src && !runtime.rewinding && !runtime.rollingBack) this.#file?.retry();
    this.#src = src;
    for (const [address, slot] of this.#files) {
      if (address === src || slot.value) continue;
      slot.point(null);
      this.#files.delete(address);
    }
    if (src === null || this.#files.has(src)) return;
    const slot = new FileSlot(this.#element, 'src', mapFiles);
    this.#files.set(src, slot);
    slot.point(src);
  }

  /** Brings the picture and the colliders up to date with the attributes. */
  build(): void {
    const element = this.#element;
    const { map, renderable: old } = this;
    const { src, solid, height, tileSize, filter, unlit } = element;
    const key = JSON.stringify([src, solid, height, height ?? tileSize, filter, unlit, element.ownPlane.kind]);
    if (map !== this.#terrain?.map || key !== this.#builtKey)
      this.#terrain = map && new mapping.loaded.Terrain(element, map);
    this.#builtKey = key;
    element.runtime.system(RenderSystem).set(element, this.renderable?.updateAppearance() ?? null);
    if (old !== this.renderable) old?.dispose();
  }

  release(): void {
    this.renderable?.dispose();
    this.#terrain = null;
    for (const slot of this.#files.values()) slot.point(null);
    this.#files.clear();
  }

  get #file(): FileSlot<TiledMap> | undefined {
    const { src } = this.#element;
    return src === null ? undefined : this.#files.get(src);
  }
}
