import { ancestorOf } from '../../core/elements/tree.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import type { System } from '../../core/runtime/system.js';
import { SceneElement } from '../scene-element.js';
import { shelve, unshelve } from './prefab-content.js';
import { PrefabCopy } from './prefab-copy.js';
import { PrefabSystem } from './prefab-system.js';

/** A copy that was made during play. */
export interface Spawn {
  readonly element: PrefabCopy;
  readonly spawner: Element | null;
  /** The prefab copies around its spawner. It is removed when the content of one is swapped, like a level's enemies. */
  readonly within: readonly PrefabCopy[];
  /** The step in which its life ends. */
  readonly ends: number;
}

/** Each spawn with its position in the document, which affects the simulation's order. */
type State = readonly (readonly [spawn: Spawn, parent: ParentNode | null, after: Element | null])[];

function isCosmetic(element: Element): boolean {
  return element instanceof SceneElement && (element.cosmetic || element.elementRecord.inCosmeticBranch);
}

/** The sibling before an element, leaving out cosmetic ones, which a restore does not put back. */
function siblingBefore(element: Element): Element | null {
  let before = element.previousElementSibling;
  while (before && isCosmetic(before)) before = before.previousElementSibling;
  return before;
}

/** Whether nothing of a copy is left in the game. */
function isSpent(copy: PrefabCopy): boolean {
  if (copy.gone) return true;
  let had = false;
  for (const node of copy.prefabContent.content?.nodes ?? []) {
    if (!(node instanceof SceneElement) || (node.cosmetic && !isCosmetic(copy))) continue;
    if (node.isConnected && copy.contains(node) && !(node instanceof PrefabCopy ? isSpent(node) : node.gone))
      return false;
    had = true;
  }
  return had;
}

/**
 * Owns the copies made during play. A despawned one is removed from the document, and only snapshots still refer to it,
 * so endless spawning does not leak.
 */
export class SpawnSystem implements System {
  static readonly id = 'spawns';
  static readonly savedAsElements = true;
  static readonly after = 'prefabs';
  readonly #runtime: Runtime;
  /** Oldest first. */
  readonly #live = new Set<Spawn>();
  #nextEnd = Infinity;
  #swept = -1;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    runtime.system(PrefabSystem).onSwap = (copy) => {
      for (const spawn of this.#live) if (spawn.within.includes(copy)) this.#drop(spawn);
    };
  }

  /**
   * Puts a new copy into the stage and instantiates its content.
   * @param lifeOf - Returns its life in seconds, or 0 for no limit, after instantiation.
   */
  add(element: PrefabCopy, spawner: Element | null, lifeOf: () => number): void {
    const { stage, tick } = this.#runtime;
    const within: PrefabCopy[] = [];
    for (let at: Element | null = spawner; at; at = ancestorOf(at, PrefabCopy)) {
      if (at instanceof PrefabCopy) within.push(at);
    }
    const spawn = { element, spawner, within, ends: Infinity };
    this.enter(spawn);
    const life = lifeOf();
    if (!life) return;
    spawn.ends = tick + Math.max(1, Math.round(life * stage.rate));
    this.#keep(spawn);
  }

  /** As `add`, for a copy whose history is known. */
  enter(spawn: Spawn): void {
    const { element } = spawn;
    this.#keep(spawn);
    this.#runtime.stage.append(element);
    element.prefabContent.readParameters();
    element.prefabContent.refresh();
  }

  /** A spawner's copies that are in the game, oldest first. */
  of(spawner: Element): PrefabCopy[] {
    const copies: PrefabCopy[] = [];
    for (const { element, spawner: own } of this.#live) {
      if (own === spawner && element.isConnected && !isSpent(element)) copies.push(element);
    }
    return copies;
  }

  isLoading(): boolean {
    const { commitQueue } = this.#runtime;
    if (commitQueue.version === this.#swept) return false;
    for (const spawn of this.#live) {
      if (spawn.element.elementRecord.host !== this.#runtime) this.#live.delete(spawn);
      else if (isSpent(spawn.element)) this.#drop(spawn);
    }
    commitQueue.apply();
    this.#swept = commitQueue.version;
    return false;
  }

  flow(): void {
    const { tick } = this.#runtime;
    if (tick < this.#nextEnd) return;
    this.#nextEnd = Infinity;
    for (const { element, ends } of this.#live) {
      if (ends <= tick) element.despawn();
      else this.#nextEnd = Math.min(this.#nextEnd, ends);
    }
  }

  save(): State {
    return this.#simulated.map((spawn) => [spawn, spawn.element.parentNode, siblingBefore(spawn.element)]);
  }

  restoreElements(state: State = []): void {
    const kept = new Set(state.map(([spawn]) => spawn));
    for (const spawn of this.#live) {
      // Cosmetic copies outlast a rollback, as particles do.
      if (this.#runtime.rollingBack && isCosmetic(spawn.element)) continue;
      if (kept.has(spawn)) this.#live.delete(spawn);
      else this.#drop(spawn);
    }
    for (const [spawn, parent, after] of state) {
      const { element } = spawn;
      this.#keep(spawn);
      if (!unshelve(element)) continue;
      if (!after) parent?.prepend(element);
      else if (after.parentNode === parent) after.after(element);
      else parent?.append(element);
    }
    this.#swept = -1;
  }

  digest(): unknown {
    return this.#simulated.map(({ element, spawner, ends }) => [element, spawner, ends]);
  }

  dispose(): void {
    for (const { element } of this.#live) if (this.#runtime.stage.contains(element)) element.remove();
  }

  get #simulated(): Spawn[] {
    return [...this.#live].filter(({ element }) => !isCosmetic(element));
  }

  #keep(spawn: Spawn): void {
    this.#live.add(spawn);
    this.#nextEnd = Math.min(this.#nextEnd, spawn.ends);
  }

  #drop(spawn: Spawn): void {
    const { element } = spawn;
    this.#live.delete(spawn);
    if (element.elementRecord.host !== this.#runtime) return;
    element.despawn();
    shelve(element);
  }
}
