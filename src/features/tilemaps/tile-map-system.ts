import type { Runtime } from '../../core/runtime/runtime.js';
import type { System } from '../../core/runtime/system.js';
import { shelve, unshelve } from '../../scene/prefabs/prefab-content.js';
import { mapping } from './map-files.js';
import type { TileMap } from './tile-map.js';

/** The prefab copies made from one map's objects. Snapshots hold it, so a restore brings back the same elements. */
interface Cast {
  readonly recipe: string;
  /** How many of the map's templates could not be loaded; Infinity if the map itself could not. */
  readonly lacks: number;
  readonly copies: readonly Element[];
}

type State = ReadonlyMap<TileMap, Cast | null>;

/** Blocks the stage while a map loads, and keeps the instances of each map's objects in sync with its file. */
export class TileMapSystem implements System {
  static readonly id = 'tile-maps';
  static readonly savedAsElements = true;
  static readonly before = 'prefabs';
  readonly #runtime: Runtime;
  /** Each map's current instances, and those that a restart returns to. */
  readonly #casts = new Map<TileMap, { now: Cast | null; first: Cast | null }>();
  /** Maps that are waiting for their file, or for their plane and templates to be parsed. */
  readonly #waiting = new Set<TileMap>();

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  get all(): Iterable<TileMap> {
    return this.#casts.keys();
  }

  refresh(element: TileMap): void {
    if (!this.#casts.has(element)) this.#casts.set(element, { now: null, first: null });
    element.level.load();
    this.#waiting.add(element);
    element.elementRecord.setState('loading', element.level.loading);
    if (!element.level.loading && this.#runtime.parsed && !this.#runtime.rewinding) this.#finish(element);
  }

  rest(element: TileMap): void {
    this.#waiting.delete(element);
  }

  delete(element: TileMap): void {
    this.#show(element, null);
    this.#casts.delete(element);
  }

  isLoading(): boolean {
    if (!this.#waiting.size) return false;
    for (const element of [...this.#waiting]) this.refresh(element);
    this.#runtime.commitQueue.apply();
    return this.#waiting.size > 0;
  }

  save(): State {
    return new Map([...this.#casts].map(([element, { now }]) => [element, now]));
  }

  restoreElements(state: State | undefined): void {
    for (const [element, { first }] of this.#casts) {
      const saved = state?.get(element);
      this.#show(element, saved === undefined ? first : saved);
    }
    this.#runtime.commitQueue.apply();
  }

  /** The copies are elements, which the hash covers already. */
  digest(): undefined {
    return undefined;
  }

  #finish(element: TileMap): void {
    this.#waiting.delete(element);
    element.rebuild();
    const { kind } = element.ownPlane;
    const { map } = element.level;
    const recipe = JSON.stringify([element.src, element.tileSize, kind]);
    const casts = this.#casts.get(element);
    const lacks = map?.missingTemplates ?? Infinity;
    const serves = (cast: Cast | null): boolean => cast?.recipe === recipe && cast.lacks <= lacks;
    if (!casts || serves(casts.now)) return;
    const cast = { recipe, lacks, copies: map ? mapping.loaded.copiesFor(element, map, kind) : [] };
    const { properties } = element.elementRecord;
    const start = JSON.stringify([properties.start('src'), properties.start('tile-size'), kind]);
    if (recipe === start && !serves(casts.first)) casts.first = cast;
    for (const copy of cast.copies) shelve(copy);
    this.#show(element, cast);
  }

  #show(element: TileMap, cast: Cast | null): void {
    const casts = this.#casts.get(element);
    if (!casts || casts.now === cast) return;
    for (const copy of casts.now?.copies ?? []) if (copy.parentNode === element) shelve(copy);
    casts.now = cast;
    for (const copy of cast?.copies ?? []) if (unshelve(copy)) element.append(copy);
  }
}
