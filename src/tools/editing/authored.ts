import type { MarkupProbe } from '../markup-probe.js';
import { writeAttribute } from './history.js';

/** The stage's settings that decide a run. The others are one visitor's choices. */
const RUN_SETTINGS = ['rate', 'seed'];
/** What the stage writes to pin a `<world-label>`. */
const PINNING = /(^|(?<=;))\s*(transform|z-index):[^;]*;?/g;

/** What holds an element's children. */
export function insideOf(element: Element): ParentNode {
  return element instanceof HTMLTemplateElement ? element.content : element;
}

/** The outermost stamped or spawned element that this one is, or is in; null for the page's own. */
export function stampAround(probe: MarkupProbe, element: Element): Element | null {
  let stamp: Element | null = null;
  for (let at: Element | null = element; at && at !== probe.stage; at = at.parentElement) {
    if (probe.originOf(at)) stamp = at;
  }
  return stamp;
}

/** The children that the page wrote. */
export function authoredChildren(probe: MarkupProbe, element: Element): ChildNode[] {
  const nodes = [...insideOf(element).childNodes].filter((node) => !probe.originOf(node));
  const showsValue = element.localName === 'hud-value' && probe.isLive(element) && nodes[0] instanceof Text;
  return showsValue ? nodes.slice(1) : nodes;
}

/** The attributes that would start an element as it starts now, with none that the kit wrote. */
export function authoredAttributes(probe: MarkupProbe, element: Element): Map<string, string> {
  const attributes = new Map([...element.attributes].map(({ name, value }) => [name, value]));
  const write = (name: string, value: string | null): unknown =>
    value === null ? attributes.delete(name) : attributes.set(name, value);
  for (const [name, value] of probe.overwrittenOn(element) ?? []) write(name, value);
  if (element.localName === 'world-label') write('style', attributes.get('style')?.replace(PINNING, '').trim() || null);
  if (element === probe.stage) attributes.delete('inspect');
  if (!probe.isLive(element)) return attributes;
  for (const { name, parser, initial, setting } of probe.declarationsOf(element).values()) {
    if (setting && !RUN_SETTINGS.includes(name)) continue;
    // A framework passes starting values as properties.
    const start = probe.startOf(element, name);
    const written = attributes.has(name) ? (parser.parse(attributes.get(name)) ?? initial) : initial;
    const text = start === true ? '' : probe.show(start);
    if (probe.show(start) === probe.show(written)) continue;
    if (start === initial) attributes.delete(name);
    else if (parser.parse(text) !== undefined) attributes.set(name, text);
  }
  return attributes;
}

function cloneAuthored(probe: MarkupProbe, element: Element): Element {
  const clone = element.cloneNode() as Element;
  const attributes = authoredAttributes(probe, element);
  for (const name of new Set([...clone.getAttributeNames(), ...attributes.keys()])) {
    const value = attributes.get(name) ?? null;
    if (value !== clone.getAttribute(name)) writeAttribute(clone, name, value);
  }
  for (const child of authoredChildren(probe, element)) {
    insideOf(clone).append(child instanceof Element ? cloneAuthored(probe, child) : child.cloneNode());
  }
  return clone;
}

/** `wanted`, or that with a number after it if the tree of `near` has such an id. */
export function freeId(near: Element, wanted: string, alsoTaken: readonly string[] = []): string {
  const root = near.getRootNode() as ParentNode;
  const isTaken = (id: string): boolean => alsoTaken.includes(id) || root.querySelector(`#${CSS.escape(id)}`) !== null;
  let id = wanted;
  for (let count = 2; isTaken(id); count++) id = `${wanted.replace(/-\d+$/, '')}-${count}`;
  return id;
}

/** A copy to put beside an element. It has ids of its own, and references inside it follow them. */
export function duplicateOf(probe: MarkupProbe, element: Element): Element {
  const copy = cloneAuthored(probe, element);
  const all = [copy, ...copy.querySelectorAll('*')];
  const renamed = new Map<string, string>();
  for (const each of all.filter(({ id }) => id)) {
    const id = freeId(element, each.id, [...renamed.values()]);
    renamed.set(each.id, id);
    each.id = id;
  }
  for (const each of all) {
    for (const { name, parser } of probe.declarationsOf(each).values()) {
      const id = renamed.get(each.getAttribute(name)?.trim().replace(/^#/, '') ?? '');
      if (id && parser.expected('').includes('selector')) each.setAttribute(name, `#${id}`);
    }
  }
  return copy;
}
