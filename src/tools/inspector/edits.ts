import type { Change } from '../editing/history.js';
import type { SceneProbe } from '../scene-probe.js';
import type { Templates } from './templates.js';

const POSE = /^(position|rotation|at|angle)$/;

/** Makes edits of the markup count in the running game, also after a rewind to before they were made. */
export class Edits {
  /** Goes up with each edit. */
  serial = 0;
  readonly #probe: SceneProbe;
  readonly #templates: Templates;
  /** When each attribute was last edited. A template's content has the name ''. */
  readonly #log = new Map<Element, Map<string, number>>();

  constructor(probe: SceneProbe, templates: Templates) {
    this.#probe = probe;
    this.#templates = templates;
  }

  note(changes: readonly Change[]): void {
    const before = this.serial++;
    const log = (element: Element, name: string): unknown =>
      this.#log.set(element, (this.#log.get(element) ?? new Map<string, number>()).set(name, this.serial));
    for (const change of changes) {
      const places = change.name === undefined ? [change.from?.parent, change.to?.parent] : [change.element];
      for (const place of places) {
        const template =
          place instanceof HTMLTemplateElement && change.name ? place : this.#templates.holding(place ?? null);
        if (template) log(template, '');
        else if (change.name) log(change.element, change.name);
      }
    }
    this.#apply(before, false);
  }

  /** Makes again the edits that came after `serial` had this value. */
  repeatSince(serial: number): void {
    this.#apply(serial, true);
  }

  /** A restart has read them all from the markup. */
  forget(): void {
    this.#log.clear();
  }

  #apply(since: number, rewriting: boolean): void {
    const probe = this.#probe;
    for (const [element, log] of this.#log) {
      const names = [...log].flatMap(([name, serial]) => (serial > since ? name : []));
      if (!names.length) continue;
      if (element instanceof HTMLTemplateElement) this.#templates.restamp(element);
      if (rewriting) for (const name of names) probe.reread(element, name);
      // `at` and `angle` lie over `position` and `rotation`, and taking them away moves nothing by itself.
      const layered = element.matches('[at], [angle]') || names.includes('at') || names.includes('angle');
      if (!layered || !probe.isPlaced(element) || !names.some((name) => POSE.test(name))) continue;
      element.takeStartPose();
      element.takePlaneStart();
    }
    probe.redraw();
  }
}
