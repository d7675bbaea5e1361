import type { KitElement } from './element.js';
import { controllersOf, type Controller } from './controllers.js';
import { checkMarkup } from '../diagnostics/markup-checks.js';
import type { Member } from './element-record.js';
import { causeOf } from '../diagnostics/problems.js';
import type { Values } from '../attributes/properties.js';
import type { Runtime } from '../runtime/runtime.js';
import { inDocumentOrder } from './tree.js';

const NO_CHANGES: ReadonlySet<string> = new Set();

export type MembersState = ReadonlyMap<KitElement, { readonly values: Values; readonly gone: boolean }>;

/** Hears of each element that enters the stage, gets another parent, or is about to be released. */
export interface MembersObserver {
  entered(member: Member): void;
  moved(member: Member, from: KitElement): void;
  released(member: Member): void;
}

/** The commit queue. The page's changes are marked as they happen and applied together, in a fixed order. */
export class Members {
  readonly all = new Set<Member>();
  /** Those whose properties or presence have changed during play. */
  readonly altered = new Set<Member>();
  /** Goes up whenever an element has come, gone or moved. */
  version = 0;
  observer: MembersObserver | null = null;
  readonly #runtime: Runtime;
  readonly #marked = new Set<Member>();
  readonly #edited = new Set<Member>();
  readonly #byClass = new WeakMap<object, Map<unknown, KitElement[]>>();
  #spatial = 0;
  #applying = false;
  #simulated: readonly KitElement[] | null = null;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  /** The element was connected, disconnected, disabled, enabled, despawned or brought back. */
  mark(member: Member): void {
    this.#marked.add(member);
    this.#runtime.wake();
  }

  /** At most this many elements will be in the stage after the next commit. */
  get expected(): number {
    return this.all.size + this.#marked.size;
  }

  isMarked(member: Member): boolean {
    return this.#marked.has(member);
  }

  markEdited(member: Member): void {
    this.#edited.add(member);
    this.#runtime.wake();
  }

  /** Leaves, then joins in document order, then edits; again, if those made more changes. */
  apply(): void {
    if (this.#applying) return;
    this.#applying = true;
    while (this.#marked.size || this.#edited.size) {
      if (this.#marked.size) this.#applyMarks();
      for (const member of this.#edited) {
        this.#edited.delete(member);
        const { changes } = member;
        member.changes = null;
        if (changes && member.active) this.#call(member, 'edited', changes);
      }
    }
    this.#applying = false;
  }

  save(): MembersState {
    return new Map(
      [...this.altered].map(({ element, properties, gone }) => [element, { values: properties.save(), gone }]),
    );
  }

  /** Puts properties and presence back to a snapshot's, or with none to their starting state. */
  load(state: MembersState | undefined): void {
    // One that was off the page meanwhile has come back as it was then, which may be unaltered.
    for (const { member } of state?.keys() ?? []) if (member.runtime === this.#runtime) this.altered.add(member);
    for (const member of this.altered) {
      const saved = state?.get(member.element);
      if (state) member.properties.load(saved?.values);
      else member.properties.reset();
      member.gone = saved?.gone ?? false;
    }
  }

  /** The elements that are part of the run, in document order. */
  simulated(): readonly KitElement[] {
    if (this.#simulated) return this.#simulated;
    const members = [...this.all].filter(({ element }) => !(element.constructor as typeof KitElement).cosmetic);
    return (this.#simulated = inDocumentOrder(this.#runtime.stage, members).map(({ element }) => element));
  }

  /** Those of one class. */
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
    const staying: Member[] = [];
    for (const member of marked) {
      if (member.host === this.#runtime) staying.push(member);
      if (member.runtime !== this.#runtime) continue;
      if (member.host !== this.#runtime) this.#release(member);
      else if (!member.wanted) this.#leave(member);
    }
    for (const member of inDocumentOrder(this.#runtime.stage, staying)) {
      // A problem's listener may have taken it out again.
      if (member.host === this.#runtime) this.#place(member);
    }
  }

  #place(member: Member): void {
    const entering = member.runtime !== this.#runtime;
    if (entering) {
      if (member.runtime) member.runtime.members.#release(member);
      if (!this.#admits(member)) return;
      member.runtime = this.#runtime;
      this.all.add(member);
      this.#simulated = null;
      if (member.gone || member.properties.save().size) this.altered.add(member);
    }
    const from = member.parent;
    member.parent = member.element.kitParent;
    if (entering) this.observer?.entered(member);
    else if (from && from !== member.parent) this.observer?.moved(member, from);
    this.#call(member, 'placed');
    const fits = checkMarkup(member.element, entering);
    for (const complaint of member.takeComplaints()) member.report(complaint);
    if (!fits || !member.wanted) this.#leave(member);
    else if (member.active) member.edit('parent');
    else {
      member.active = true;
      this.#call(member, 'joined');
    }
  }

  #admits(member: Member): boolean {
    if (!(member.element.constructor as typeof KitElement).spatial) return true;
    const { stage, problems } = this.#runtime;
    const { elementLimit } = stage;
    member.surplus = this.#spatial >= elementLimit;
    if (member.surplus) {
      problems.report(stage, {
        text: `it has more than ${elementLimit} scene elements, its element-limit; leaving the rest out.`,
      });
    } else this.#spatial++;
    return !member.surplus;
  }

  #leave(member: Member): void {
    if (!member.active) return;
    member.active = false;
    member.changes = null;
    this.#call(member, 'left');
  }

  #release(member: Member): void {
    this.observer?.released(member);
    this.#leave(member);
    this.#call(member, 'released');
    if (this.all.delete(member) && (member.element.constructor as typeof KitElement).spatial) this.#spatial--;
    this.#simulated = null;
    this.altered.delete(member);
    member.runtime = member.parent = null;
  }

  /** One element that fails must not keep the others out. */
  #call(member: Member, hook: keyof Controller, changes = NO_CHANGES): void {
    try {
      member.element[hook](changes);
      for (const controller of controllersOf(member.element)) controller[hook]?.(changes);
    } catch (error) {
      member.report({ text: `could not be set up: ${causeOf(error)}.` });
    }
  }
}
