import type { KitElement } from '../../core/elements/element.js';

/** Attributes that no element declares, and that pages write during play. */
const UNDECLARED = /^(id|class|data-.*)$/;

/**
 * An element's state when it first took part in a run. A fresh page has the same state, so saves match elements by it.
 */
export interface Origin {
  readonly attributes: readonly (readonly [name: string, value: string])[];
  /** The original parent, once the page has reparented the element. */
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

export function recordOrigin(element: Element): void {
  if (!origins.has(element)) origins.set(element, { attributes: undeclaredAttributes(element) });
}

/** The original parent of a reparented element, if that parent is still on the page. */
export function formerParentOf(element: Element, parent: Element | null): Element | undefined {
  const first = origins.get(element)?.parent;
  return first?.isConnected && first !== parent ? first : undefined;
}

/** The original value of each undeclared attribute that has changed; null for one that was absent. */
export function rewrittenAttributesOf(element: Element): Map<string, string | null> {
  const origin = origins.get(element);
  if (!origin) return new Map();
  const first = new Map<string, string | null>(undeclaredAttributes(element).map(([name]) => [name, null]));
  for (const [name, value] of origin.attributes) first.set(name, value);
  return new Map([...first].filter(([name, value]) => element.getAttribute(name) !== value));
}
