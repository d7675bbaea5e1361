import { normalizeEncoding } from '@exodus/bytes/encoding.js';
import { parse } from 'parse5';
import { textIn } from './text.mjs';

/** @typedef {import('parse5').DefaultTreeAdapterTypes.Element} Element */

/**
 * A page's text, in the encoding that it declares.
 * @param {Buffer} bytes
 */
export function markupIn(bytes) {
  const label = /<meta[^>]+charset\s*=\s*["']?([\w-]+)/i.exec(bytes.toString('latin1', 0, 1024))?.[1] ?? '';
  // A label that can be read as ASCII is not in UTF-16, whatever it says.
  return textIn(bytes, normalizeEncoding(label)?.replace(/^utf-16.*/, 'utf-8'));
}

/**
 * Every element of some HTML or XML in source order, with those in templates.
 * @param {string} text
 */
export function elementsIn(text) {
  /** @type {Element[]} */
  const elements = [];
  const stack = parse(text, { sourceCodeLocationInfo: true, scriptingEnabled: false }).childNodes.toReversed();
  for (let node = stack.pop(); node; node = stack.pop()) {
    if (!('tagName' in node)) continue;
    elements.push(node);
    for (const child of ('content' in node ? node.content : node).childNodes.toReversed()) stack.push(child);
  }
  return elements;
}

/** @type {(element: Element, name: string) => string | undefined} */
export const attributeOf = ({ attrs }, name) => attrs.find((each) => each.name === name)?.value;

/** @type {(element: Element) => string} */
export const textOf = ({ childNodes }) => childNodes.map((child) => ('value' in child ? child.value : '')).join('');
