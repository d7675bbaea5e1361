import type { MarkupBackend } from '../backend/markup-backend.js';
import { writeAttribute } from './history.js';

/** The stage's settings that decide a run. The others are one visitor's choices. */
const RUN_SETTINGS = ['rate', 'seed'];
/** What the stage writes to pin a `<world-label>`. */
const LABEL_POSITIONING = /(^|(?<=;))\s*(transform|z-index):[^;]*;?/g;

/** What holds an element's children. */
export function childContainerOf(element: Element): ParentNode {
  return element instanceof HTMLTemplateElement ? element.content : element;
}

/** The outermost stamped or spawned element that this one is, or is in; null for the page's own. */
export function instanceRootOf(backend: MarkupBackend, element: Element): Element | null {
  let root: Element | null = null;
  for (let at: Element | null = element; at && at !== backend.stage; at = at.parentElement) {
    if (backend.originOf(at)) root = at;
  }
  return root;
}

/** The children that the page wrote. */
export function authoredChildren(backend: MarkupBackend, element: Element): ChildNode[] {
  const nodes = [...childContainerOf(element).childNodes].filter((node) => !backend.originOf(node));
  const showsValue = element.localName === 'hud-value' && backend.isLive(element) && nodes[0] instanceof Text;
  return showsValue ? nodes.slice(1) : nodes;
}

/** The attributes that would start an element as it starts now, with none that the kit wrote. */
export function authoredAttributes(backend: MarkupBackend, element: Element): Map<string, string> {
  const attributes = new Map([...element.attributes].map(({ name, value }) => [name, value]));
  const write = (name: string, value: string | null): unknown =>
    value === null ? attributes.delete(name) : attributes.set(name, value);
  for (const [name, value] of backend.originalAttributes(element) ?? []) write(name, value);
  if (element.localName === 'world-label')
    write('style', attributes.get('style')?.replace(LABEL_POSITIONING, '').trim() || null);
  if (element === backend.stage) attributes.delete('inspect');
  if (!backend.isLive(element)) return attributes;
  for (const { name, parser, initial, setting } of backend.declarationsOf(element).values()) {
    if (setting && !RUN_SETTINGS.includes(name)) continue;
    // A framework passes starting values as properties.
    const start = backend.initialValueOf(element, name);
    const written = attributes.has(name) ? (parser.parse(attributes.get(name)) ?? initial) : initial;
    const text = start === true ? '' : backend.show(start);
    if (backend.show(start) === backend.show(written)) continue;
    if (start === initial) attributes.delete(name);
    else if (parser.parse(text) !== undefined) attributes.set(name, text);
  }
  return attributes;
}

function cloneAuthored(backend: MarkupBackend, element: Element): Element {
  const clone = element.cloneNode() as Element;
  const attributes = authoredAttributes(backend, element);
  for (const name of new Set([...clone.getAttributeNames(), ...attributes.keys()])) {
    const value = attributes.get(name) ?? null;
    if (value !== clone.getAttribute(name)) writeAttribute(clone, name, value);
  }
  for (const child of authoredChildren(backend, element)) {
    childContainerOf(clone).append(child instanceof Element ? cloneAuthored(backend, child) : child.cloneNode());
  }
  return clone;
}

/** `wanted`, or that with a number after it if the tree of `near` has such an id. */
export function uniqueId(near: Element, wanted: string, alsoTaken: readonly string[] = []): string {
  const root = near.getRootNode() as ParentNode;
  const isTaken = (id: string): boolean => alsoTaken.includes(id) || root.querySelector(`#${CSS.escape(id)}`) !== null;
  let id = wanted;
  for (let count = 2; isTaken(id); count++) id = `${wanted.replace(/-\d+$/, '')}-${count}`;
  return id;
}

/** A copy to put beside an element. It has ids of its own, and references inside it follow them. */
export function duplicateOf(backend: MarkupBackend, element: Element): Element {
  const copy = cloneAuthored(backend, element);
  const all = [copy, ...copy.querySelectorAll('*')];
  const renamed = new Map<string, string>();
  for (const each of all.filter(({ id }) => id)) {
    const id = uniqueId(element, each.id, [...renamed.values()]);
    renamed.set(each.id, id);
    each.id = id;
  }
  for (const each of all) {
    for (const { name, parser } of backend.declarationsOf(each).values()) {
      const id = renamed.get(each.getAttribute(name)?.trim().replace(/^#/, '') ?? '');
      if (id && parser.expected('').includes('selector')) each.setAttribute(name, `#${id}`);
    }
  }
  return copy;
}
