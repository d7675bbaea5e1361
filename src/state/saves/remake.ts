import { inertTemplate } from '../../assets/formats/markup-reader.js';
import { KitElement } from '../../core/elements/element.js';
import { unsafeReason } from '../../core/elements/unsafe-markup.js';
import type { ElementEntry } from './entry.js';

/** Sets an element's saved attributes, except any that could run code. */
export function applyAttributes<T extends Element>(element: T, { attributes }: ElementEntry): T {
  for (const [name, value] of attributes) {
    try {
      if (!unsafeReason(element, name, value)) element.setAttribute(name, value);
    } catch {
      // The HTML parser accepts names that `setAttribute` does not, such as a framework's `@click`.
    }
  }
  return element;
}

/** Recreates a kit element or template that had been removed from the page. The result is never added to the page. */
export function createPlaceholder(entry: ElementEntry, address: string): Element | null {
  if (entry.html !== undefined) return applyAttributes(inertTemplate(entry.html, entry.address ?? address), entry);
  const isKit = customElements.get(entry.tag)?.prototype instanceof KitElement && entry.tag !== 'hybrid-stage';
  return isKit ? applyAttributes(document.createElement(entry.tag), entry) : null;
}
