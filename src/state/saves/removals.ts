import type { KitElement } from '../../core/elements/element.js';
import { memberOf, type Member } from '../../core/elements/element-record.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import type { System } from '../../core/runtime/system.js';
import { isShelved, stamped } from '../../scene/prefabs/prefab-content.js';
import { PrefabCopy } from '../../scene/prefabs/prefab-copy.js';
import { describe, visitBranch, type Description } from '../files/description.js';
import { noteOrigin, originOf } from './origins.js';

/** Of the elements that a page both appended and removed during play, each parent remembers this many. */
const MAX_APPENDED = 2000;

/** An element that the page has removed, with what was inside it. It holds no reference to any element. */
export interface Removed {
  readonly description: Description;
  readonly children: Removed[];
}

/** What has been removed from one parent. */
interface Losses {
  /** These came with the page or with the parent. */
  readonly original: Set<Removed>;
  /** Oldest first. */
  readonly appended: Set<Removed>;
}

/** Removing part of a script edits it, and removing part of the HUD changes no game. */
function isGameObject(element: KitElement, parent: KitElement): boolean {
  const { cosmetic, spatial } = element.constructor as typeof KitElement;
  if (element instanceof PrefabCopy && element.filling.template) return false;
  return spatial || !(cosmetic || 'takesTurn' in element || parent.localName === 'flow-script');
}

/** Remembers the elements that the page removes or moves during play, so that a load can do the same in a fresh page. */
export class Removals implements System {
  static readonly id = 'removals';
  readonly #runtime: Runtime;
  /** By parent or, for stamped elements, by the content that they belong to. */
  readonly #losses = new WeakMap<object, Losses>();
  readonly #forgetters = new WeakMap<Element, () => void>();
  readonly #appended = new WeakSet<Element>();
  /** The value of `members.version` when each element entered the stage. */
  readonly #enteredAt = new WeakMap<Element, number>();

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    runtime.members.observer = {
      entered: (member) => this.#entered(member),
      moved: (member, from) => this.#moved(member, from),
      released: (member) => this.#released(member),
    };
  }

  /** The children that have been removed from an element. */
  from(parent: Element): Removed[] {
    const owners = parent instanceof PrefabCopy && parent.filling.content ? [parent, parent.filling.content] : [parent];
    return owners.flatMap((owner) => {
      const losses = this.#losses.get(owner);
      return losses ? [...losses.original, ...losses.appended] : [];
    });
  }

  /** True if the page has swapped most of the stage's content for other elements, as a router does. */
  get replaced(): boolean {
    const { stage, members } = this.#runtime;
    const lost = this.#losses.get(stage)?.original.size ?? 0;
    if (!lost) return false;
    const children = [...members.all].filter(({ parent }) => parent === stage);
    const appended = children.filter(({ element }) => this.#appended.has(element)).length;
    const kept = children.filter(({ element }) => !this.#appended.has(element) && !stamped.has(element)).length;
    return lost > kept && appended > kept;
  }

  start(): void {
    for (const { element } of this.#runtime.members.all) noteOrigin(element);
  }

  dispose(): void {
    this.#runtime.members.observer = null;
  }

  #entered({ element, parent }: Member): void {
    const { started, members } = this.#runtime;
    this.#enteredAt.set(element, members.version);
    if (started) noteOrigin(element);
    const spawned = element instanceof PrefabCopy && element.filling.template !== null;
    if (spawned) stamped.add(element);
    if (started && parent && !stamped.has(element) && this.#enteredAt.get(parent) !== members.version)
      this.#appended.add(element);
    this.#forgetters.get(element)?.();
    this.#forgetters.delete(element);
  }

  #moved({ element }: Member, from: KitElement): void {
    const origin = originOf(element);
    if (origin && (element.constructor as typeof KitElement).spatial) origin.parent ??= from;
  }

  #released(member: Member): void {
    const { element, parent } = member;
    if (!this.#runtime.started || !parent || element.kitParent === parent) return;
    if (isShelved(element) || !isGameObject(element, parent)) return;
    visitBranch(element, parent, (each) => memberOf(each)?.properties.notePooled());
    // If it is appended elsewhere later, that is a move.
    this.#moved(member, parent);
    const home = originOf(element)?.parent ?? parent;
    const owner = (stamped.has(element) && home instanceof PrefabCopy && home.filling.content) || home;
    const losses = this.#losses.get(owner) ?? { original: new Set(), appended: new Set() };
    this.#losses.set(owner, losses);
    const set = this.#appended.has(element) ? losses.appended : losses.original;
    const removed = this.#record(element, parent);
    set.add(removed);
    this.#forgetters.set(element, () => void set.delete(removed));
    if (losses.appended.size > MAX_APPENDED) losses.appended.delete(losses.appended.values().next().value as Removed);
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
