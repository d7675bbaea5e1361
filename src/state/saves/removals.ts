import { recordOf, type ElementRecord } from '../../core/elements/element-record.js';
import type { KitElement } from '../../core/elements/element.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import type { System } from '../../core/runtime/system.js';
import { isShelved, instanceRoots } from '../../scene/prefabs/prefab-content.js';
import { PrefabCopy } from '../../scene/prefabs/prefab-copy.js';
import { describe, visitBranch, type Description } from '../files/description.js';
import { saveHintsOf } from './hints.js';
import { recordOrigin, originOf } from './origins.js';

/** The limit, per parent, on tracked elements that the page both appended and removed during play. */
const MAX_APPENDED = 2000;

/** Describes a removed element and its descendants, without keeping any element alive. */
export interface Removed {
  readonly description: Description;
  readonly children: Removed[];
}

/** What has been removed from one parent. */
interface RemovedChildren {
  /** Children that came with the page or with the parent. */
  readonly original: Set<Removed>;
  /** Children that were appended during play, oldest first. */
  readonly appended: Set<Removed>;
}

/**
 * Whether a removal belongs in a save. Removing part of a script is an edit, and removing part of the HUD is cosmetic.
 */
function isGameObject(element: KitElement, parent: KitElement): boolean {
  const { cosmetic, spatial } = element.constructor as typeof KitElement;
  if (element.elementRecord.inCosmeticBranch) return false;
  if (element instanceof PrefabCopy && element.prefabContent.template) return false;
  const inScript =
    saveHintsOf(element.constructor).script === 'step' || saveHintsOf(parent.constructor).script === 'whole';
  return spatial || !(cosmetic || inScript);
}

/** Remembers the elements that the page removes or moves during play, so that a load can do the same in a fresh page. */
export class Removals implements System {
  static readonly id = 'removals';
  readonly #runtime: Runtime;
  /** Keyed by parent or, for instantiated elements, by the prefab content that they belong to. */
  readonly #removedByOwner = new WeakMap<object, RemovedChildren>();
  readonly #undoRemoval = new WeakMap<Element, () => void>();
  readonly #appended = new WeakSet<Element>();
  /** The value of `commitQueue.version` when each element entered the stage. */
  readonly #enteredAt = new WeakMap<Element, number>();

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    runtime.commitQueue.observer = {
      entered: (record) => this.#entered(record),
      moved: (record, from) => this.#moved(record, from),
      released: (record) => this.#released(record),
    };
  }

  /** The children that have been removed from an element. */
  from(parent: Element): Removed[] {
    const owners =
      parent instanceof PrefabCopy && parent.prefabContent.content ? [parent, parent.prefabContent.content] : [parent];
    return owners.flatMap((owner) => {
      const removals = this.#removedByOwner.get(owner);
      return removals ? [...removals.original, ...removals.appended] : [];
    });
  }

  /** True if the page has swapped most of the stage's content for other elements, as a router does. */
  get replaced(): boolean {
    const { stage, commitQueue } = this.#runtime;
    const lost = this.#removedByOwner.get(stage)?.original.size ?? 0;
    if (!lost) return false;
    const children = [...commitQueue.all].filter(({ parent }) => parent === stage);
    const appended = children.filter(({ element }) => this.#appended.has(element)).length;
    const kept = children.filter(({ element }) => !this.#appended.has(element) && !instanceRoots.has(element)).length;
    return lost > kept && appended > kept;
  }

  start(): void {
    for (const { element } of this.#runtime.commitQueue.all) recordOrigin(element);
  }

  dispose(): void {
    this.#runtime.commitQueue.observer = null;
  }

  #entered({ element, parent }: ElementRecord): void {
    const { started, commitQueue } = this.#runtime;
    this.#enteredAt.set(element, commitQueue.version);
    if (started) recordOrigin(element);
    const spawned = element instanceof PrefabCopy && element.prefabContent.template !== null;
    if (spawned) instanceRoots.add(element);
    if (started && parent && !instanceRoots.has(element) && this.#enteredAt.get(parent) !== commitQueue.version)
      this.#appended.add(element);
    this.#undoRemoval.get(element)?.();
    this.#undoRemoval.delete(element);
  }

  #moved({ element }: ElementRecord, from: KitElement): void {
    const origin = originOf(element);
    if (origin && (element.constructor as typeof KitElement).spatial) origin.parent ??= from;
  }

  #released(record: ElementRecord): void {
    const { element, parent } = record;
    if (!this.#runtime.started || !parent || element.kitParent === parent) return;
    if (isShelved(element) || !isGameObject(element, parent)) return;
    visitBranch(element, parent, (each) => recordOf(each)?.properties.notePooled());
    // If it is appended elsewhere later, that is a move.
    this.#moved(record, parent);
    const originalParent = originOf(element)?.parent ?? parent;
    const owner =
      (instanceRoots.has(element) && originalParent instanceof PrefabCopy && originalParent.prefabContent.content) ||
      originalParent;
    const removals = this.#removedByOwner.get(owner) ?? { original: new Set(), appended: new Set() };
    this.#removedByOwner.set(owner, removals);
    const set = this.#appended.has(element) ? removals.appended : removals.original;
    const removed = this.#record(element, parent);
    set.add(removed);
    this.#undoRemoval.set(element, () => void set.delete(removed));
    if (removals.appended.size > MAX_APPENDED)
      removals.appended.delete(removals.appended.values().next().value as Removed);
  }

  #record(root: Element, rootParent: Element): Removed {
    const records = new Map<Element | null, Removed>();
    visitBranch(root, rootParent, (element, parent) => {
      const record = { description: describe(element, parent), children: this.from(element) };
      records.get(parent)?.children.push(record);
      records.set(element, record);
    });
    return records.get(root) as Removed;
  }
}
