import type { MarkupBackend } from '../backend/markup-backend.js';
import { writeAttribute } from './history.js';

/** The stage settings that affect the simulation. The other settings are a visitor's preferences. */
const RUN_SETTINGS = ['rate', 'seed'];
/** The inline styles with which the stage positions a `<world-label>`. */
const LABEL_POSITIONING = /(^|(?<=;))\s*(transform|z-index):[^;]*;?/g;

/** The node that holds an element's children: a template's content, or the element itself. */
export function childContainerOf(element: Element): ParentNode {
  return element instanceof HTMLTemplateElement ? element.content : element;
}

/** The elements in a node, in document order, with the content of its templates. */
export function descendantsOf(root: ParentNode, withRoot = false): Element[] {
  const expand = (element: Element): Element[] =>
    element instanceof HTMLTemplateElement ? [element, ...descendantsOf(element.content)] : [element];
  return [...(withRoot && root instanceof Element ? [root] : []), ...root.querySelectorAll('*')].flatMap(expand);
}

/** The outermost instantiated or spawned element at or above `element`. Null if the page wrote it. */
export function instanceRootOf(backend: MarkupBackend, element: Element): Element | null {
  let root: Element | null = null;
  for (let at: Element | null = element; at && at !== backend.stage; at = at.parentElement) {
    if (backend.originOf(at)) root = at;
  }
  return root;
}

/** An element's child nodes, without those that the kit created. */
export function authoredChildren(backend: MarkupBackend, element: Element): ChildNode[] {
  const nodes = [...childContainerOf(element).childNodes].filter((node) => !backend.originOf(node));
  const showsValue = element.localName === 'hud-value' && backend.isLive(element) && nodes[0] instanceof Text;
  return showsValue ? nodes.slice(1) : nodes;
}

/** The attributes that reproduce an element's starting state, without those that the kit wrote. */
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
    // A framework may have set the starting value as a property.
    const start = backend.initialValueOf(element, name);
    const written = attributes.has(name) ? (parser.parse(attributes.get(name)) ?? initial) : initial;
    const text = start === true ? '' : backend.show(start);
    if (backend.show(start) === backend.show(written)) continue;
    if (start === initial) attributes.delete(name);
    else if (parser.parse(text) !== undefined) attributes.set(name, text);
  }
  return attributes;
}

/** Clones an element's markup, without what the kit added. */
export function cloneAuthored(backend: MarkupBackend, element: Element): Element {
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
