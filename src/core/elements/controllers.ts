import type { KitElement } from './element.js';

/** One part of an element's behaviour, which the element holds and does not inherit. Each hook follows the element's own. */
export interface Controller {
  onAttach?(): void;
  onEnable?(): void;
  onEdit?(changes: ReadonlySet<string>): void;
  onDisable?(): void;
  onDetach?(): void;
}

const controllers = new WeakMap<KitElement, Controller[]>();

/** Call it while the element is being constructed. */
export function addController(element: KitElement, controller: Controller): void {
  controllers.set(element, [...controllersOf(element), controller]);
}

const NONE: readonly Controller[] = [];

export function controllersOf(element: KitElement): readonly Controller[] {
  return controllers.get(element) ?? NONE;
}
