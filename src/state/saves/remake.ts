import { inertTemplate } from '../../assets/formats/markup-reader.js';
import { KitElement } from '../../core/elements/element.js';
import { unsafeReason } from '../../core/elements/unsafe-markup.js';
import type { ElementEntry } from './entry.js';

/** Gives an element its saved attributes, but for any that could run code. */
export function applyAttributes<T extends Element>(element: T, { attributes }: ElementEntry): T {
  for (const [name, value] of attributes) {
    try {
      if (!unsafeReason(element, name, value)) element.setAttribute(name, value);
    } catch {
      // HTML's parser takes names that `setAttribute` does not, such as a framework's `@click`.
    }
  }
  return element;
}

/** A stand-in for a kit element or a template that had left the page. It is never put on the page. */
export function createPlaceholder(entry: ElementEntry, address: string): Element | null {
  if (entry.html !== undefined) return applyAttributes(inertTemplate(entry.html, entry.address ?? address), entry);
  const isKit = customElements.get(entry.tag)?.prototype instanceof KitElement && entry.tag !== 'hybrid-stage';
  return isKit ? applyAttributes(document.createElement(entry.tag), entry) : null;
}
