import { inertTemplate } from '../../assets/formats/markup-reader.js';
import { dangerIn } from '../../core/elements/unsafe-markup.js';
import { KitElement } from '../../core/elements/element.js';
import type { Entry } from './entry.js';

/** Gives an element its saved attributes, but for any that could run code. */
export function dress<T extends Element>(element: T, { attributes }: Entry): T {
  for (const [name, value] of attributes) {
    try {
      if (!dangerIn(element, name, value)) element.setAttribute(name, value);
    } catch {
      // HTML's parser takes names that `setAttribute` does not, such as a framework's `@click`.
    }
  }
  return element;
}

/** A stand-in for a kit element or a template that had left the page. It is never put on the page. */
export function remake(entry: Entry, address: string): Element | null {
  if (entry.html !== undefined) return dress(inertTemplate(entry.html, entry.address ?? address), entry);
  const isKit = customElements.get(entry.tag)?.prototype instanceof KitElement && entry.tag !== 'hybrid-stage';
  return isKit ? dress(document.createElement(entry.tag), entry) : null;
}
