import { baseOf } from '../../assets/formats/markup-files.js';
import { declarationsOf } from '../../core/attributes/attribute.js';
import { tagOf } from '../../core/diagnostics/problems.js';
import { recordOf } from '../../core/elements/element-record.js';
import { isWithin, parentOf } from '../../core/elements/tree.js';
import { sameData } from '../../core/snapshots/same-data.js';
import type { PrefabCopy } from '../../scene/prefabs/prefab-copy.js';
import { PrefabSystem } from '../../scene/prefabs/prefab-system.js';
import { SpawnSystem } from '../../scene/prefabs/spawn-system.js';
import { SceneElement } from '../../scene/scene-element.js';
import { captureBranch, type CapturedState, type ElementCapture } from './captured-state.js';
import { fitsScreen, type ElementEntry } from './entry.js';
import { alikeOutside } from './matching/outside.js';
import type { Removed } from './removals.js';
import { data } from './schema/data.js';
import { atKey, type WriteContext } from './schema/schema.js';
import { stateIn } from './section.js';

/** Writes a save's table of elements: all that were in the stage, and any other that the state references. */
export class ElementTable implements WriteContext {
  readonly entries: ElementEntry[] = [];
  readonly #captured: CapturedState;
  readonly #numbers = new Map<Element | null, number>();
  /** Elements that the page's markup will not recreate: spawned copies, detached elements, and their descendants. */
  readonly #dynamic: Set<Element | null>;

  constructor(captured: CapturedState) {
    this.#captured = captured;
    this.#dynamic = new Set(stateIn(captured, SpawnSystem)?.map(([{ element }]) => element));
    this.#add(captured.elements);
  }

  numberOf(element: Element): number {
    if (!this.#numbers.has(element)) {
      if (element.isConnected && !isWithin(element, this.#captured.state.runtime.stage)) this.#addOutside(element);
      else this.#addDetached(element);
    }
    return this.#numbers.get(element) as number;
  }

  #add(captures: ReadonlyMap<Element, ElementCapture>): void {
    const added = [...captures].filter(([element]) => !this.#numbers.has(element));
    for (const [element, { parent, description }] of added) {
      if (this.#dynamic.has(parent)) this.#dynamic.add(element);
      this.#enter(element, { ...description, parent: this.#numbers.get(parent) ?? null });
    }
    for (const [element, { removed }] of added)
      for (const each of removed) this.#addRemoved(each, this.numberOf(element));
    // A second pass, since a property may reference an element that comes later.
    for (const [element, capture] of added) {
      Object.assign(
        this.entries[this.numberOf(element)],
        atKey(tagOf(element), () => this.#changesOf(element, capture)),
        { movedFrom: capture.movedFrom && this.#numbers.get(capture.movedFrom) },
      );
    }
  }

  #enter(element: Element, entry: Pick<ElementEntry, 'parent' | 'attributes'> & Partial<ElementEntry>): void {
    this.#numbers.set(element, this.entries.push({ tag: element.localName, ...entry } as ElementEntry) - 1);
  }

  #addRemoved({ description, children }: Removed, parent: number): void {
    const number = this.entries.push({ ...description, parent, removed: true } as ElementEntry) - 1;
    for (const child of children) this.#addRemoved(child, number);
  }

  #addOutside(element: Element): void {
    const attributes = new Map(element.id ? [['id', element.id]] : []);
    const alike = alikeOutside(this.#captured.state.runtime.stage, element.localName, element.id);
    const outside = alike.includes(element) ? alike.indexOf(element) : alike.length;
    this.#enter(element, { parent: null, attributes, outside });
  }

  /**
   * A flow continues after its copy has despawned or its level was swapped, so the save keeps that detached subtree.
   */
  #addDetached(element: Element): void {
    let root = element;
    for (let ancestor = parentOf(root); ancestor && !this.#numbers.has(ancestor); ancestor = parentOf(root))
      root = ancestor;
    const captures = captureBranch(root);
    if (!captures.has(element)) captureBranch(element, captures);
    for (const [each, { values }] of captures) {
      if (this.#numbers.has(each)) captures.delete(each);
      else this.#dynamic.add(each);
      if (!(each instanceof SceneElement)) continue;
      for (const name of ['position', 'rotation'] as const) (values as Map<string, unknown>).set(name, each[name]);
    }
    this.#add(captures);
    for (const each of captures.keys()) {
      if (!(each instanceof HTMLTemplateElement)) continue;
      const parameters = new Map([...each.attributes].map(({ name, value }) => [name, value]));
      Object.assign(this.entries[this.numberOf(each)], {
        attributes: parameters,
        html: each.innerHTML,
        address: baseOf(each),
      });
    }
  }

  #changesOf(
    element: Element,
    { description: { attributes }, values, rewritten }: ElementCapture,
  ): Partial<ElementEntry> {
    const kit = recordOf(element)?.element;
    if (!kit) return {};
    const altered = this.#captured.state.members.get(kit);
    const [properties, start] = [new Map<string, unknown>(), new Map<string, unknown>()];
    for (const declaration of altered || this.#dynamic.has(kit) ? declarationsOf(kit.constructor).values() : []) {
      const { name, initial, parser, live, setting } = declaration;
      const value = values.has(name) ? values.get(name) : initial;
      const given = (): unknown => (attributes.has(name) ? (parser.parse(attributes.get(name)) ?? initial) : initial);
      const written = altered?.values.has(declaration) ?? false;
      const changed =
        (written && !fitsScreen(kit)) || ((written || this.#dynamic.has(kit)) && !sameData(value, given()));
      if (!changed || setting || declaration.isSetting?.(value)) continue;
      const json = value === initial ? null : atKey(name, () => data.write(value, this));
      (live ? start : properties).set(name, json);
    }
    const parameters = Object.entries(stateIn(this.#captured, PrefabSystem)?.get(kit as PrefabCopy)?.parameters ?? {});
    return {
      properties: properties.size ? properties : undefined,
      start: start.size ? start : undefined,
      parameters: parameters.length ? new Map(parameters) : undefined,
      rewritten: rewritten || undefined,
      despawned: altered?.gone || undefined,
    };
  }
}
