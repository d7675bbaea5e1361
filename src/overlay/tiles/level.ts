import { FileSlot } from '../../assets/file-slot.js';
import { causeOf } from '../../core/problems.js';
import { multiply, vec3 } from '../../math/vector.js';
import type { Solid } from '../../physics/solids.js';
import { Looks } from '../../render/looks.js';
import type { TileMap } from '../tile-map.js';
import type { TiledMap } from '../tiled/map-file.js';
import type { CellBox } from './cells.js';
import { mapFiles, mapping } from './map-files.js';
import type { TileLook } from './tile-look.js';
import type { Relief } from './tile-model.js';

/** What one `<tile-map>` has made of its file: its picture and its colliders. */
export class Level {
  look: TileLook | null = null;
  readonly #element: TileMap;
  /** Every map that it has had, so that a restore never waits for a download. */
  readonly #files = new Map<string, FileSlot<TiledMap>>();
  #built: { readonly recipe: string; readonly relief: Relief; readonly boxes: readonly CellBox[] } | null = null;

  constructor(element: TileMap) {
    this.#element = element;
  }

  get map(): TiledMap | null {
    return this.#file?.value ?? null;
  }

  get loading(): boolean {
    return this.#file?.pending ?? false;
  }

  get solids(): Solid[] {
    const built = this.#built;
    if (!built) return [];
    const { tileSize, node } = this.#element;
    const stretch = built.relief.kind === 'ground' ? vec3(tileSize, 1, tileSize) : vec3(tileSize, tileSize, 1);
    return mapping.loaded.solidsOf(built.boxes, built.relief, multiply(stretch, node.world.scale));
  }

  /** Starts the download of the map that `src` names, and gives up any other that is still on its way. */
  load(): void {
    const { src } = this.#element;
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
    const { map, look: old } = this;
    const { src, solid, height, tileSize, filter, unlit } = element;
    const { kind } = element.ownPlane;
    const depth = height ?? tileSize;
    const recipe = JSON.stringify([src, solid, height, depth, filter, unlit, kind]);
    if (!map) this.#built = this.look = null;
    else if (recipe !== this.#built?.recipe) {
      const span = kind === 'ground' ? ([0, depth] as const) : ([-depth / 2, depth / 2] as const);
      this.#make(map, recipe, { kind, cell: map.tileSize, span });
    }
    element.runtime.system(Looks).set(element, this.look?.appearanceFor(element) ?? null);
    if (old !== this.look) old?.dispose();
  }

  release(): void {
    this.look?.dispose();
    this.#built = this.look = null;
    for (const slot of this.#files.values()) slot.point(null);
    this.#files.clear();
  }

  get #file(): FileSlot<TiledMap> | undefined {
    const { src } = this.#element;
    return src === null ? undefined : this.#files.get(src);
  }

  #make(map: TiledMap, recipe: string, relief: Relief): void {
    const element = this.#element;
    const { member, solid, height, src } = element;
    const { TileLook, mergeCells, solidCells } = mapping.loaded;
    if (height !== null && solid === false) {
      member.report({ attribute: 'height', value: height, text: 'only solid tiles have a height; add solid.' });
    }
    this.look = null;
    this.#built = { recipe, relief, boxes: [] };
    try {
      const cells = solidCells(map, solid, (text) => member.report({ attribute: 'solid', value: solid, text }));
      this.#built = { recipe, relief, boxes: mergeCells(new Set(cells.keys())) };
      this.look = new TileLook(element, map, height === null ? new Map() : cells, relief);
    } catch (error) {
      member.report({ attribute: 'src', value: src, text: `could not be drawn: ${causeOf(error)}.` });
    }
  }
}
