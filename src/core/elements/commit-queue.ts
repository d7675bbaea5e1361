import type { Values } from '../attributes/properties.js';
import { checkMarkup } from '../diagnostics/markup-checks.js';
import { causeOf } from '../diagnostics/problems.js';
import type { Runtime } from '../runtime/runtime.js';
import { controllersOf, type Controller } from './controllers.js';
import type { ElementRecord } from './element-record.js';
import type { KitElement } from './element.js';
import { inDocumentOrder } from './tree.js';

const NO_CHANGES: ReadonlySet<string> = new Set();

export const NOT_COSMETIC =
  'is part of the game, so it cannot be cosmetic or inside a cosmetic element, such as one that a first-person camera holds; ignoring it.';

export type CommitQueueState = ReadonlyMap<KitElement, { readonly values: Values; readonly gone: boolean }>;

/** Notified when an element enters the stage, changes parent, or is about to be released. */
export interface CommitObserver {
  entered(record: ElementRecord): void;
  moved(record: ElementRecord, from: KitElement): void;
  released(record: ElementRecord): void;
}

/** The commit queue. The page's changes are marked as they happen and applied together, in a fixed order. */
export class CommitQueue {
  readonly all = new Set<ElementRecord>();
  /** The elements whose properties or presence have changed during play. */
  readonly altered = new Set<ElementRecord>();
  /** The scene elements in cosmetic branches. */
  readonly cosmetics = new Set<ElementRecord>();
  /** Incremented whenever an element is added, removed or moved. */
  version = 0;
  /** Incremented whenever an element's `:state()` is set. */
  stateChanges = 0;
  observer: CommitObserver | null = null;
  readonly #runtime: Runtime;
  readonly #marked = new Set<ElementRecord>();
  readonly #edited = new Set<ElementRecord>();
  readonly #byClass = new WeakMap<object, Map<unknown, KitElement[]>>();
  #spatial = 0;
  #applying = false;
  #simulated: readonly KitElement[] | null = null;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  /** Queues an element that was connected, disconnected, disabled, enabled, despawned or restored. */
  mark(record: ElementRecord): void {
    this.#marked.add(record);
    this.#runtime.wake();
  }

  /** At most this many elements will be in the stage after the next commit. */
  get expected(): number {
    return this.all.size + this.#marked.size;
  }

  isMarked(record: ElementRecord): boolean {
    return this.#marked.has(record);
  }

  markEdited(record: ElementRecord): void {
    this.#edited.add(record);
    this.#runtime.wake();
  }

  /** Applies removals, then additions in document order, then edits. Repeats if those queue more changes. */
  apply(): void {
    if (this.#applying) return;
    this.#applying = true;
    while (this.#marked.size || this.#edited.size) {
      if (this.#marked.size) this.#applyMarks();
      for (const record of this.#edited) {
        this.#edited.delete(record);
        const { changes } = record;
        record.changes = null;
        if (changes && record.active) this.#call(record, 'onEdit', changes);
      }
    }
    this.#applying = false;
  }

  save(): CommitQueueState {
    return new Map(
      [...this.altered]
        .filter((record) => !record.inCosmeticBranch)
        .map(({ element, properties, gone }) => [element, { values: properties.save(), gone }]),
    );
  }

  /** Restores properties and presence from a snapshot or, given undefined, to their starting state. */
  load(state: CommitQueueState | undefined): void {
    // An element that left the page and came back may be missing from `altered`.
    for (const { elementRecord } of state?.keys() ?? [])
      if (elementRecord.runtime === this.#runtime) this.altered.add(elementRecord);
    for (const record of this.altered) {
      if (state && record.inCosmeticBranch) continue;
      const saved = state?.get(record.element);
      if (state) record.properties.load(saved?.values);
      else record.properties.reset();
      record.gone = saved?.gone ?? false;
    }
  }

  /** The elements that are part of the simulation, in document order. */
  simulated(): readonly KitElement[] {
    if (this.#simulated) return this.#simulated;
    const records = [...this.all].filter(({ cosmetic }) => !cosmetic);
    return (this.#simulated = inDocumentOrder(this.#runtime.stage, records).map(({ element }) => element));
  }

  /** The simulated elements of one class, in document order. */
  simulatedOf<T extends KitElement>(type: abstract new () => T): readonly T[] {
    const all = this.simulated();
    const byClass = this.#byClass.get(all) ?? new Map<unknown, KitElement[]>();
    this.#byClass.set(all, byClass);
    if (!byClass.has(type))
      byClass.set(
        type,
        all.filter((element) => element instanceof type),
      );
    return byClass.get(type) as T[];
  }

  #applyMarks(): void {
    const marked = [...this.#marked];
    this.#marked.clear();
    this.version++;
    this.#simulated = null;
    const staying: ElementRecord[] = [];
    for (const record of marked) {
      if (record.host === this.#runtime) staying.push(record);
      if (record.runtime !== this.#runtime) continue;
      if (record.host !== this.#runtime) this.#release(record);
      else if (!record.wanted) this.#deactivate(record);
    }
    for (const record of inDocumentOrder(this.#runtime.stage, staying)) {
      // A `stage-problem` listener may have removed it in the meantime.
      if (record.host === this.#runtime) this.#attach(record);
    }
  }

  #attach(record: ElementRecord): void {
    const entering = record.runtime !== this.#runtime;
    const { element } = record;
    const parent = element.kitParent;
    if (entering && record.runtime) record.runtime.commitQueue.#release(record);
    const inCosmeticBranch = element.startsCosmeticBranch || parent?.elementRecord.inCosmeticBranch === true;
    if (record.inCosmeticBranch !== inCosmeticBranch) this.#simulated = null;
    record.inCosmeticBranch = inCosmeticBranch;
    record.refused = inCosmeticBranch && element.actsOnGame;
    if (record.refused) {
      if (!entering) this.#release(record);
      if (!parent?.elementRecord.refused) this.#runtime.problems.report(element, { text: NOT_COSMETIC });
      return;
    }
    if (entering) {
      if (!this.#admits(record)) return;
      record.runtime = this.#runtime;
      this.all.add(record);
      this.#simulated = null;
      if (record.gone || record.properties.save().size) this.altered.add(record);
    }
    const from = record.parent;
    record.parent = parent;
    if (inCosmeticBranch && (element.constructor as typeof KitElement).spatial) this.cosmetics.add(record);
    else this.cosmetics.delete(record);
    if (entering) this.observer?.entered(record);
    else if (from && from !== record.parent) this.observer?.moved(record, from);
    this.#call(record, 'onAttach');
    const fits = checkMarkup(record.element, entering);
    for (const diagnostic of record.takeDiagnostics()) record.report(diagnostic);
    if (!fits || !record.wanted) this.#deactivate(record);
    else if (record.active) record.edit('parent');
    else {
      record.active = true;
      this.#call(record, 'onEnable');
    }
  }

  #admits(record: ElementRecord): boolean {
    if (!(record.element.constructor as typeof KitElement).spatial) return true;
    const { stage, problems } = this.#runtime;
    const { elementLimit } = stage;
    // Cosmetic elements are counted apart, so that they never push a part of the game out.
    const { size } = this.cosmetics;
    record.refused = (record.inCosmeticBranch ? size : this.#spatial - size) >= elementLimit;
    if (record.refused) {
      problems.report(stage, {
        text: `it has more than ${elementLimit} scene elements, its element-limit; leaving the rest out.`,
      });
    } else this.#spatial++;
    return !record.refused;
  }

  #deactivate(record: ElementRecord): void {
    if (!record.active) return;
    record.active = false;
    record.changes = null;
    this.#call(record, 'onDisable');
  }

  #release(record: ElementRecord): void {
    this.observer?.released(record);
    this.#deactivate(record);
    this.#call(record, 'onDetach');
    if (this.all.delete(record) && (record.element.constructor as typeof KitElement).spatial) this.#spatial--;
    this.#simulated = null;
    this.altered.delete(record);
    this.cosmetics.delete(record);
    record.runtime = record.parent = null;
  }

  /** Calls a lifecycle hook. An exception becomes a problem, so that one element cannot block the others. */
  #call(record: ElementRecord, hook: keyof Controller, changes = NO_CHANGES): void {
    try {
      record.element[hook](changes);
      for (const controller of controllersOf(record.element)) controller[hook]?.(changes);
    } catch (error) {
      record.report({ text: `could not be set up: ${causeOf(error)}.` });
    }
  }
}
