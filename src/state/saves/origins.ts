import type { KitElement } from '../../core/elements/element.js';

/** Attributes that no element declares, and that pages write during play. */
const UNDECLARED = /^(id|class|data-.*)$/;

/** How an element was when it first took part in a run. A fresh page has it like that, so saves know it by this. */
export interface Origin {
  readonly attributes: readonly (readonly [name: string, value: string])[];
  /** Its first parent, once the page has moved it to another. */
  parent?: KitElement;
}

const origins = new WeakMap<Element, Origin>();

function undeclaredAttributes(element: Element): [string, string][] {
  const names = element.getAttributeNames().filter((name) => UNDECLARED.test(name));
  return names.map((name) => [name, element.getAttribute(name) ?? '']);
}

export function originOf(element: Element): Origin | undefined {
  return origins.get(element);
}

export function noteOrigin(element: Element): void {
  if (!origins.has(element)) origins.set(element, { attributes: undeclaredAttributes(element) });
}

/** The first parent of an element that the page has moved to another, if that is still on the page. */
export function formerParentOf(element: Element, parent: Element | null): Element | undefined {
  const first = origins.get(element)?.parent;
  return first?.isConnected && first !== parent ? first : undefined;
}

/** The first value of each undeclared attribute that has changed since; null for one that was not there. */
export function rewrittenAttributesOf(element: Element): Map<string, string | null> {
  const origin = origins.get(element);
  if (!origin) return new Map();
  const first = new Map<string, string | null>(undeclaredAttributes(element).map(([name]) => [name, null]));
  for (const [name, value] of origin.attributes) first.set(name, value);
  return new Map([...first].filter(([name, value]) => element.getAttribute(name) !== value));
}
