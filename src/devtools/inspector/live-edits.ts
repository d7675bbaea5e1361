import type { SceneBackend } from '../backend/scene-backend.js';
import type { Change } from '../editing/history.js';
import type { Templates } from './templates.js';

const POSE = /^(position|rotation|at|angle)$/;

/** Applies markup edits to the running game, and applies them again after a rewind to before they were made. */
export class LiveEdits {
  /** Incremented by each edit. */
  version = 0;
  readonly #backend: SceneBackend;
  readonly #templates: Templates;
  /** The version at which each attribute was last edited. A template's content is logged under the name ''. */
  readonly #log = new Map<Element, Map<string, number>>();

  constructor(backend: SceneBackend, templates: Templates) {
    this.#backend = backend;
    this.#templates = templates;
  }

  record(changes: readonly Change[]): void {
    const before = this.version++;
    const log = (element: Element, name: string): unknown =>
      this.#log.set(element, (this.#log.get(element) ?? new Map<string, number>()).set(name, this.version));
    for (const change of changes) {
      const places = change.name === undefined ? [change.from?.parent, change.to?.parent] : [change.element];
      for (const place of places) {
        const template =
          place instanceof HTMLTemplateElement && change.name
            ? place
            : this.#templates.templateContaining(place ?? null);
        if (template) log(template, '');
        else if (change.name) log(change.element, change.name);
      }
    }
    this.#apply(before, false);
  }

  /** Applies again the edits that were made after `version`. */
  reapplySince(version: number): void {
    this.#apply(version, true);
  }

  /** Call it after a restart, which reads every edit from the markup. */
  clear(): void {
    this.#log.clear();
  }

  #apply(since: number, afterRewind: boolean): void {
    const backend = this.#backend;
    for (const [element, log] of this.#log) {
      const names = [...log].flatMap(([name, version]) => (version > since ? name : []));
      if (!names.length) continue;
      if (element instanceof HTMLTemplateElement) this.#templates.reinstantiate(element);
      if (afterRewind) for (const name of names) backend.reapplyAttribute(element, name);
      // `at` and `angle` override `position` and `rotation`, and removing them does not move the element by itself.
      const usesPlane = element.matches('[at], [angle]') || names.includes('at') || names.includes('angle');
      if (!usesPlane || !backend.isInScene(element) || !names.some((name) => POSE.test(name))) continue;
      element.takeStartPose();
      element.takePlaneStart();
    }
    backend.redraw();
  }
}
