import type { Runtime } from '../../core/runtime/runtime.js';
import type { System } from '../../core/runtime/system.js';
import { shelve, unshelve } from '../../scene/prefabs/prefab-content.js';
import { mapping } from './map-files.js';
import type { TileMap } from './tile-map.js';

/** The prefab copies made from one map's objects. Snapshots hold it, so a restore brings back the same elements. */
interface MapInstances {
  readonly recipe: string;
  /** How many of the map's templates could not be loaded; Infinity if the map itself could not. */
  readonly lacks: number;
  readonly copies: readonly Element[];
}

type State = ReadonlyMap<TileMap, MapInstances | null>;

/** Blocks the stage while a map loads, and keeps the instances of each map's objects in sync with its file. */
export class TileMapSystem implements System {
  static readonly id = 'tile-maps';
  static readonly savedAsElements = true;
  static readonly before = 'prefabs';
  readonly #runtime: Runtime;
  /** Each map's current instances, and those that a restart returns to. */
  readonly #instances = new Map<TileMap, { now: MapInstances | null; first: MapInstances | null }>();
  /** Maps that are waiting for their file, or for their plane and templates to be parsed. */
  readonly #waiting = new Set<TileMap>();

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  get all(): Iterable<TileMap> {
    return this.#instances.keys();
  }

  refresh(element: TileMap): void {
    if (!this.#instances.has(element)) this.#instances.set(element, { now: null, first: null });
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
    this.#instances.delete(element);
  }

  isLoading(): boolean {
    if (!this.#waiting.size) return false;
    for (const element of [...this.#waiting]) this.refresh(element);
    this.#runtime.commitQueue.apply();
    return this.#waiting.size > 0;
  }

  save(): State {
    return new Map([...this.#instances].map(([element, { now }]) => [element, now]));
  }

  restoreElements(state: State | undefined): void {
    for (const [element, { first }] of this.#instances) {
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
    const entry = this.#instances.get(element);
    const lacks = map?.missingTemplates ?? Infinity;
    const isCurrent = (instances: MapInstances | null): boolean =>
      instances?.recipe === recipe && instances.lacks <= lacks;
    if (!entry || isCurrent(entry.now)) return;
    const instances = { recipe, lacks, copies: map ? mapping.loaded.copiesFor(element, map, kind) : [] };
    const { properties } = element.elementRecord;
    const start = JSON.stringify([properties.start('src'), properties.start('tile-size'), kind]);
    if (recipe === start && !isCurrent(entry.first)) entry.first = instances;
    for (const copy of instances.copies) shelve(copy);
    this.#show(element, instances);
  }

  #show(element: TileMap, instances: MapInstances | null): void {
    const entry = this.#instances.get(element);
    if (!entry || entry.now === instances) return;
    for (const copy of entry.now?.copies ?? []) if (copy.parentNode === element) shelve(copy);
    entry.now = instances;
    for (const copy of instances?.copies ?? []) if (unshelve(copy)) element.append(copy);
  }
}
