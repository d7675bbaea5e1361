import type { KitElement } from './element.js';

/**
 * One part of an element's behaviour, which the element holds and does not inherit. Each hook runs after the element's
 * own, in the order that the controllers were added.
 */
export interface Controller {
  onAttach?(): void;
  onEnable?(): void;
  onEdit?(changes: ReadonlySet<string>): void;
  onDisable?(): void;
  onDetach?(): void;
}

const controllers = new WeakMap<Element, readonly Controller[]>();

/** Call it while the element is being constructed. */
export function addController(element: KitElement, controller: Controller): void {
  controllers.set(element, controllersOf(element).concat(controller));
}

const NONE: readonly Controller[] = [];

export function controllersOf(element: KitElement): readonly Controller[] {
  return controllers.get(element) ?? NONE;
}

/** An element's first controller of a class, if it has one. */
export function controllerOf<T extends Controller>(
  element: Element,
  type: abstract new (...args: never[]) => T,
): T | undefined {
  for (const controller of controllers.get(element) ?? NONE) if (controller instanceof type) return controller;
  return undefined;
}
