import { recordOf } from '../../core/elements/element-record.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import { PrefabCopy } from '../../scene/prefabs/prefab-copy.js';
import { SpawnSystem } from '../../scene/prefabs/spawn-system.js';
import { createCopy } from '../../scene/prefabs/spawn.js';
import { finish, prepare } from './changes.js';
import { readContextOf } from './entry.js';
import type { SaveFile } from './file.js';
import { outlinePage, outlineSave, type Outline } from './matching/outline.js';
import { alikeOutside } from './matching/outside.js';
import { SiblingMatch } from './matching/siblings.js';
import { sourceFileOf } from './matching/similarity.js';
import { originOf } from './origins.js';
import { applyAttributes, createPlaceholder } from './remake.js';
import type { ReadContext } from './schema/schema.js';

/** Recreates a save's elements in a stage that is at its start: the levels, the spawned copies and their properties. */
export class Staging {
  readonly readContext: ReadContext;
  /** The save's elements that may still be on the page, edited beyond recognition. */
  readonly doubtful = new Set<Outline<number>>();
  readonly #runtime: Runtime;
  readonly #file: SaveFile;
  readonly #instantiated: () => Promise<void>;
  readonly #saved: readonly Outline<number>[];
  readonly #ids: ReadonlySet<string>;
  readonly #spawned: ReadonlySet<number>;
  readonly #found = new Map<number, Element>();
  readonly #numberOf = new Map<Element, number>();
  /** The elements that the save's state references and the page lacks. */
  readonly #missed = new Set<number>();
  /** The elements whose content now comes from another file or template, and their descendants. */
  readonly #sourceChanged = new Set<number | null>();
  readonly #undos: (() => void)[] = [];
  /** Matched elements whose children have not been matched yet. */
  #pendingParents: number[] = [];

  /** @param instantiated - Resolves when the stage's requested files have been loaded and instantiated. */
  constructor(runtime: Runtime, file: SaveFile, instantiated: () => Promise<void>) {
    this.#runtime = runtime;
    this.#file = file;
    this.#instantiated = instantiated;
    this.#saved = outlineSave(file);
    this.#ids = new Set(this.#saved.map(({ id }) => id));
    this.#spawned = new Set(file.spawns.map(({ element }) => element));
    const find = (number: number): Element | null => {
      if (!this.#found.has(number)) this.#missed.add(number);
      return this.#found.get(number) ?? null;
    };
    this.readContext = readContextOf(file.elements, find, (element) => {
      const number = this.#numberOf.get(element);
      const entry = number === undefined ? undefined : file.elements[number];
      return !entry || (entry.attributes.has('disabled') && !entry.properties?.has('disabled'));
    });
  }

  /** Whether one of the page's elements had no children in the save. */
  wasEmpty(element: Element): boolean {
    const number = this.#numberOf.get(element);
    return number === undefined || !this.#saved[number].children.length;
  }

  /**
   * The topmost saved elements that are no longer on the page. Ordinary HTML counts only if the state references it.
   */
  get missing(): Outline<number>[] {
    const { elements } = this.#file;
    return this.#saved.filter(({ key, tag, removed }) => {
      const parent = elements[key].movedFrom ?? elements[key].parent;
      const sought = parent === null ? elements[key].outside !== undefined : this.#found.get(parent)?.isConnected;
      return sought && !removed && !this.#found.has(key) && (this.#missed.has(key) || tag.includes('-'));
    });
  }

  async run(): Promise<void> {
    const { stage, commitQueue } = this.#runtime;
    this.#addMatch(0, stage);
    this.#findOthers();
    await this.#findAll();
    const links: (() => void)[] = [];
    for (const spawn of this.#file.spawns) {
      // Its template may be inside an earlier copy.
      if (spawn.template !== null && !this.#found.has(spawn.template)) await this.#findAll();
      links.push(this.#respawn(spawn));
    }
    await this.#findAll();
    for (const link of links) link();
    for (const [number, element] of this.#found) {
      const kit = recordOf(element)?.element;
      if (kit && this.#file.elements[number].outside === undefined)
        finish(kit, this.#file.elements[number], this.readContext);
    }
    commitQueue.apply();
  }

  /** Repeats the saved game's reparenting, and undoes any other. */
  reparent(): void {
    for (const [number, element] of [...this.#found].sort(([a], [b]) => a - b)) {
      const { parent, movedFrom } = this.#file.elements[number];
      const wanted = movedFrom === undefined || parent === null ? originOf(element)?.parent : this.#found.get(parent);
      const { parentNode, nextSibling } = element;
      if (!wanted?.isConnected || recordOf(element)?.element.kitParent === wanted || element.contains(wanted)) continue;
      this.#undos.unshift(() =>
        parentNode?.insertBefore(element, nextSibling?.parentNode === parentNode ? nextSibling : null),
      );
      wanted.append(element);
    }
    this.#runtime.commitQueue.apply();
  }

  undoReparenting(): void {
    for (const undo of this.#undos.splice(0)) undo();
  }

  #childrenOf(number: number): Outline<number>[] {
    return this.#saved[number].children.filter(({ key }) => !this.#spawned.has(key) && !this.#found.has(key));
  }

  #addMatch(number: number, element: Element): void {
    this.#found.set(number, element);
    this.#numberOf.set(element, number);
    if (this.#saved[number].removed) return;
    const kit = recordOf(element)?.element;
    if (kit) prepare(kit, this.#file.elements[number], this.readContext);
    if (element.isConnected) this.#pendingParents.push(number);
  }

  /** Matches the elements that were outside the stage, and recreates those that had been removed from the page. */
  #findOthers(): void {
    const { stage } = this.#runtime;
    const departed = new Set<number | null>([null]);
    this.#file.elements.forEach((entry, number) => {
      if (!number || entry.removed || !departed.has(entry.parent)) return;
      if (entry.outside !== undefined) {
        const element = alikeOutside(stage, entry.tag, this.#saved[number].id).at(entry.outside);
        if (element) this.#found.set(number, element);
        return;
      }
      departed.add(number);
      const element = createPlaceholder(entry, stage.baseURI);
      if (!element) return;
      if (entry.parent !== null) this.#found.get(entry.parent)?.append(element);
      this.#addMatch(number, element);
      recordOf(element)?.element['standIn'](this.#runtime);
    });
  }

  /** Matches from the top down, since an element's properties decide what it instantiates. */
  async #findAll(): Promise<void> {
    while (this.#pendingParents.length) {
      await this.#instantiated();
      const page = outlinePage(this.#runtime.stage, this.#file);
      for (const parent of this.#pendingParents.splice(0)) {
        const outline = page.get(this.#found.get(parent) as Element);
        const free = outline?.children.filter(({ key }) => !this.#numberOf.has(key)) ?? [];
        const exact =
          this.#sourceChanged.has(this.#file.elements[parent].parent) || this.#hasNewSource(parent, outline);
        if (exact) this.#sourceChanged.add(parent);
        const rules = { childKey: this.#saved[parent].hints.childKey, ids: this.#ids, exact };
        const match = new SiblingMatch(this.#childrenOf(parent), free, rules);
        for (const [saved, { key: element }] of match.pairs) this.#addMatch(saved.key, element);
        for (const outline of match.doubtful) this.doubtful.add(outline);
      }
      if (!this.#pendingParents.length) this.#findReparented();
    }
  }

  /** Whether the page has changed an element's file or template. A change that the game made is in the save instead. */
  #hasNewSource(number: number, now: Outline | undefined): boolean {
    const [saved, { properties }] = [this.#saved[number], this.#file.elements[number]];
    if (!now?.instantiates || this.#spawned.has(number)) return false;
    if (!properties?.has('src') && sourceFileOf(saved) !== sourceFileOf(now)) return true;
    const templateOf = ({ traits }: Outline): string | undefined => traits.get('template')?.replace(/^#/, '');
    return !properties?.has('template') && templateOf(saved) !== templateOf(now);
  }

  /** Finds elements by id that now have another parent within the same copy or stage. */
  #findReparented(): void {
    const { elements } = this.#file;
    const scopeOf = ({ parentElement }: Element): Element | null | undefined =>
      parentElement?.closest('prefab-copy, hybrid-stage');
    for (const outline of this.#saved) {
      const { key, tag, id } = outline;
      if (!id || this.#found.has(key) || this.#spawned.has(key) || this.#sourceChanged.has(elements[key].parent))
        continue;
      let ancestor = elements[key].parent;
      while (ancestor && elements[ancestor].tag !== 'prefab-copy') ancestor = elements[ancestor].parent;
      const scope = ancestor === null || this.#sourceChanged.has(ancestor) ? undefined : this.#found.get(ancestor);
      const reparented = [...(scope?.querySelectorAll(`#${CSS.escape(id)}`) ?? [])].find(
        (element) => element.localName === tag && scopeOf(element) === scope && !this.#numberOf.has(element),
      );
      if (reparented) this.#addMatch(key, reparented);
    }
  }

  /** @returns A function that links the copy to its spawner, to call once that has been matched. */
  #respawn({ element: number, template, spawner, within, ends }: SaveFile['spawns'][number]): () => void {
    const source = template === null ? null : this.readContext.elementOf(template);
    if (template !== null && !(source instanceof HTMLTemplateElement)) return () => undefined;
    const element = applyAttributes(createCopy(source as HTMLTemplateElement | null), this.#file.elements[number]);
    const spawn = { element, spawner: null as Element | null, within: [] as PrefabCopy[], ends };
    this.#runtime.system(SpawnSystem).enter(spawn);
    this.#runtime.commitQueue.apply();
    this.#addMatch(number, element);
    return () => {
      spawn.spawner = spawner === null ? null : (this.#found.get(spawner) ?? null);
      spawn.within = within.map((copy) => this.#found.get(copy)).filter((copy) => copy instanceof PrefabCopy);
    };
  }
}
