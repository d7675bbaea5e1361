import type { KitElement } from '../../core/elements/element.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import type { System } from '../../core/runtime/system.js';
import type { MaterialUser } from '../../render/materials/material-slot.js';
import { Binding } from './binding.js';
import { MaterialClock } from './clock.js';
import { MaterialDefinition } from './definition.js';
import { PageImages } from './page-images.js';
import { MaterialSample, type TemplateUse } from './sample.js';
import type { StageMaterial } from './stage-material.js';

const OBSERVED = { attributes: true, childList: true, characterData: true, subtree: true };

/** Reports what works in three.js or react-three-fiber, and would silently do nothing here. */
function reportHabits(element: StageMaterial): void {
  const { elementRecord, parentElement: parent } = element;
  const value = element.getAttribute('map');
  if (value !== null) {
    const text = 'there is no such attribute (did you mean "texture"?); ignoring it.';
    elementRecord.report({ attribute: 'map', value, text });
  }
  if (!element.id && !element.className && parent && 'material' in parent && !parent.material) {
    const text = `does not paint the <${parent.localName}> around it. Give it an id, and name that in material="…".`;
    elementRecord.report({ text });
  }
}

/** One stage's materials, and the elements that use them. */
export default class MaterialLibrary implements System {
  static readonly id = 'materials';
  readonly runtime: Runtime;
  readonly clock: MaterialClock;
  readonly pageImages: PageImages;
  /** What an element with no `material` is tiled with. */
  readonly plain: MaterialDefinition;
  readonly bindings = new Map<Element, Binding>();
  /** The elements that name a material which is not in the game. */
  readonly waiting = new Set<KitElement>();
  readonly definitions = new Map<Element, MaterialDefinition>();
  /** `data-*` names are not known ahead and shaders are text, so neither can be an observed attribute. */
  readonly #observer = new MutationObserver((records) => this.#onMutations(records));
  #parsed = false;

  constructor(runtime: Runtime) {
    this.runtime = runtime;
    this.clock = new MaterialClock(runtime);
    this.pageImages = new PageImages(this.clock);
    this.plain = new MaterialDefinition(document.createElement('stage-material'), this);
    this.plain.update();
  }

  bind(element: MaterialUser): Binding {
    return new Binding(element, this);
  }

  sample(use: TemplateUse, template: HTMLTemplateElement, base: string | undefined): MaterialSample {
    return new MaterialSample(this, use, template, base);
  }

  /** Takes in a material that has entered the game, changed or left. */
  update(element: StageMaterial): void {
    const { active, runtime } = element.elementRecord;
    let definition = this.definitions.get(element);
    if (!active || runtime !== this.runtime) {
      this.definitions.delete(element);
      definition?.retire();
      return;
    }
    if (!definition) {
      this.definitions.set(element, (definition = new MaterialDefinition(element, this)));
      this.#observer.observe(element, OBSERVED);
      reportHabits(element);
    }
    definition.update();
    if (definition.takeMove()) this.#lookAgain(definition);
    this.clock.redraw();
  }

  isLoading(): boolean {
    if (this.runtime.parsed && !this.#parsed) {
      this.#parsed = true;
      for (const { element } of this.definitions.values()) this.update(element);
      this.runtime.commitQueue.apply();
    }
    this.#onMutations(this.#observer.takeRecords());
    return false;
  }

  /** A material that is missing becomes a problem only now. */
  start(): void {
    for (const { elementRecord } of this.waiting) elementRecord.edit('material');
    this.pageImages.lookAgain();
  }

  sync(alpha: number): void {
    this.clock.sync(alpha);
  }

  cosmetics(): void {
    this.pageImages.update();
  }

  dispose(): void {
    this.#observer.disconnect();
  }

  /** A new, renamed or moved material may be nearer to some elements than the one that they have. */
  #lookAgain({ element, users }: MaterialDefinition): void {
    const copy = element.closest('prefab-copy');
    const near = [...(copy?.querySelectorAll('*') ?? this.bindings.keys())];
    const bound = near.flatMap((other) => this.bindings.get(other)?.element ?? []);
    for (const { elementRecord } of [...bound, ...users, ...this.waiting]) elementRecord.edit('material');
    // Those that still find nothing come back. Until then, many new materials need not each go through them.
    this.waiting.clear();
  }

  #onMutations(records: readonly MutationRecord[]): void {
    const changed = new Set<Element | null | undefined>();
    for (const { target } of records)
      changed.add((target instanceof Element ? target : target.parentElement)?.closest('stage-material'));
    for (const element of changed) if (element) this.definitions.get(element)?.element.elementRecord.edit('data');
    if (changed.size) this.runtime.commitQueue.apply();
  }
}
