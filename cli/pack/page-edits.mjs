import { attributeOf, elementsIn, markupIn } from '../files/markup.mjs';
import { asHtml } from '../files/text.mjs';

/** Stands for wherever the pack is served. No real host has a name that ends so. */
export const ORIGIN = 'https://packed.invalid';

/** @type {(path: string) => URL} The address of a path of the pack. */
export const urlOf = (path) => new URL(path.split('/').map(encodeURIComponent).join('/'), ORIGIN);

/** @typedef {[start: number, end: number, text: string]} Edit */

/** @type {(text: string, edits: Edit[]) => string} The edits must not overlap. */
export function edited(text, edits) {
  let at = 0;
  const parts = edits
    .toSorted(([a], [b]) => a - b)
    .map(([start, end, replacement]) => {
      const before = text.slice(at, start);
      at = end;
      return before + replacement;
    });
  return parts.join('') + text.slice(at);
}

/** Changes to an HTML file, which leave the rest of it as it was written. */
export class PageEdits {
  /** @type {Edit[]} */
  #edits = [];
  #text;
  #base;

  /** @param {Buffer} bytes */
  constructor(bytes) {
    this.#text = markupIn(bytes);
    this.elements = elementsIn(this.#text).filter(({ sourceCodeLocation }) => sourceCodeLocation?.startTag);
    this.#base = this.elements.find(({ tagName }) => tagName === 'base');
  }

  /** @param {URL} own - The page's address. */
  baseFor(own) {
    return new URL((this.#base && attributeOf(this.#base, 'href')) ?? '', own);
  }

  /** @param {string} markup - Goes before all else in the head. */
  prepend(markup) {
    const first = this.elements.find(({ tagName }) => !/^(html|head)$/.test(tagName));
    const at = first?.sourceCodeLocation?.startOffset ?? this.#text.length;
    this.#edits.unshift([at, at, markup]);
  }

  /** @param {string} markup - Goes after the page's `<base>`, from which its addresses start. */
  addToHead(markup) {
    const at = this.#base?.sourceCodeLocation?.endOffset;
    if (at) this.#edits.push([at, at, markup]);
    else this.prepend(markup);
  }

  /** @type {(element: import('../files/markup.mjs').Element, name: string, value: string) => void} */
  setAttribute({ sourceCodeLocation }, name, value) {
    const place = sourceCodeLocation?.attrs?.[name];
    if (place) this.#edits.push([place.startOffset, place.endOffset, `${name}="${asHtml(value)}"`]);
  }

  /** @type {(node: import('parse5').DefaultTreeAdapterTypes.ChildNode, markup: string) => void} */
  replace({ sourceCodeLocation: place }, markup) {
    if (place) this.#edits.push([place.startOffset, place.endOffset, markup]);
  }

  /** In UTF-8, with a byte order mark, which overrules any other encoding that the page declares. */
  get bytes() {
    return Buffer.from(`\uFEFF${edited(this.#text, this.#edits)}`);
  }
}
