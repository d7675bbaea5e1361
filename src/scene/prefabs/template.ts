import { addressFrom, baseOf, setBase } from '../../assets/formats/markup-files.js';
import { addressAttributesOf } from '../../core/attributes/addresses.js';
import { kebabCase } from '../../core/attributes/attribute.js';
import { plainName } from '../../core/diagnostics/suggest.js';
import { kitTags } from '../../core/elements/define.js';
import { unsafeReason } from '../../core/elements/unsafe-markup.js';

/** Values for the `{name}`s in a template, by the name after `data-`. */
export type Parameters = Readonly<Record<string, string>>;

/** Callbacks from `instantiate`. */
export interface InstantiationNotes {
  /** Called for each `{name}`, whether or not it has a value. */
  asked?(name: string): void;
  /** Called when a value is refused because it could run as code. */
  refused(text: string): void;
}

const PLACEHOLDER = /\{([\p{L}\p{M}\p{N}_-]+)\}/gu;
const HTML_ADDRESSES = ['src', 'href', 'poster'];

const indexed = new WeakMap<Element, Map<string, string>>();

/**
 * The attributes of an instantiated element that had `{index}`, as written in its template. Saves identify it by these.
 */
export function indexedAttributesOf(element: Element): ReadonlyMap<string, string> | undefined {
  return indexed.get(element);
}

/** An element's `data-*` attributes. */
export function parametersOf(element: Element): Parameters {
  const names = element.getAttributeNames().filter((name) => name.startsWith('data-'));
  return Object.fromEntries(names.map((name) => [name.slice('data-'.length), element.getAttribute(name) ?? '']));
}

/** HTML writes attribute names in lower case, so `{maxSpeed}` is `data-max-speed` or `data-maxSpeed`. */
export function parameterIn(parameters: Parameters, name: string): string | undefined {
  const key = [name, kebabCase(name), name.toLowerCase()].find((key) => Object.hasOwn(parameters, key));
  return key === undefined ? undefined : parameters[key];
}

/** Replaces each `{name}` that has a value. Substituted values are not scanned again. */
export function fillIn(text: string, valueOf: (name: string) => string | undefined): string {
  return text.replace(PLACEHOLDER, (placeholder, name: string) => valueOf(name) ?? placeholder);
}

/** Picks a file's template: the one with this `id`, else its only child if that is a template, else the whole file. */
export function templateIn(file: HTMLTemplateElement, id: string | null = null): HTMLTemplateElement {
  const { content } = file;
  const named = id && content.getElementById(id.replace(/^#/, ''));
  const found = named || (content.childElementCount === 1 && content.firstElementChild);
  return found instanceof HTMLTemplateElement ? found : file;
}

function rebase(element: Element, base: string): void {
  if (element instanceof HTMLTemplateElement) setBase(element, base);
  const written = element.localName === 'flow-attr' && plainName(element.getAttribute('name') ?? '');
  // The target of a <flow-attr> is not known yet, so the attribute may be that of any tag.
  const tags = written ? [...kitTags] : [element.localName];
  const names = new Set([...HTML_ADDRESSES, ...tags.flatMap((tag) => addressAttributesOf(customElements.get(tag)))]);
  for (const name of written && names.has(written) ? ['value'] : names) {
    const address = element.getAttribute(name);
    if (address) element.setAttribute(name, addressFrom(base, address));
  }
}

/**
 * A copy of a template's content with its `{name}`s filled in, as text. The template's own `data-*` are the defaults.
 * Other braces, and templates inside it, are left alone. Its tags are upgraded when it is added to the page.
 */
export function instantiate(
  template: HTMLTemplateElement,
  given: Parameters,
  notes: InstantiationNotes,
): DocumentFragment {
  const defaults = parametersOf(template);
  const fill = (text: string): string =>
    fillIn(text, (name) => {
      notes.asked?.(name);
      return parameterIn(given, name) ?? parameterIn(defaults, name);
    });
  const fillAttribute = (element: Element, attribute: Attr): void => {
    const filled = fill(attribute.value);
    if (filled === attribute.value) return;
    if (attribute.value.includes('{index}'))
      indexed.set(element, (indexed.get(element) ?? new Map<string, string>()).set(attribute.name, attribute.value));
    const danger = unsafeReason(element, attribute.name, filled);
    if (!danger) attribute.value = filled;
    else {
      notes.refused(`a parameter may not fill ${attribute.name} on <${element.localName}>, since ${danger}`);
      element.removeAttributeNode(attribute);
    }
  };

  const base = baseOf(template);
  const copy = template.content.cloneNode(true) as DocumentFragment;
  const walker = copy.ownerDocument.createTreeWalker(copy, NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT);
  for (let node = walker.nextNode(); node; node = walker.nextNode()) {
    if (node instanceof Element) {
      for (const attribute of [...node.attributes]) fillAttribute(node, attribute);
      if (base) rebase(node, base);
    } else if (node.nodeValue?.includes('{') && !node.parentElement?.closest('script, style')) {
      node.nodeValue = fill(node.nodeValue);
    }
  }
  return copy;
}
