import { name, parser, type Parser } from '../attributes/parsers.js';
import { didYouMean } from '../diagnostics/suggest.js';
import { isSelector } from './css.js';
import { parentOf } from './tree.js';

/** The id in a reference, unless it is another kind of selector. The id may be invalid in CSS, such as `#1st`. */
export function idIn(text: string): string | undefined {
  return /^#?([\p{L}\p{M}\p{N}_-]+)$/u.exec(text)?.[1];
}

/** Whether an element has an id, comparing in Unicode normal form. */
export function hasId(element: Element, id: string): boolean {
  return element.id === id || element.id.normalize() === id.normalize();
}

/** A bare id or a CSS selector, for references and filters alike. */
export function reference(): Parser<string | null> {
  return parser('an id or a CSS selector', (input) => {
    const text = name().parse(input);
    return !text || idIn(text) || isSelector(text) ? text : undefined;
  });
}

/** Where a reference is looked up, nearest first. */
function scopesOf(from: Element): ParentNode[] {
  const scopes: ParentNode[] = [];
  for (let at: Element | null = from; at; at = parentOf(at)) {
    if (at.localName === 'prefab-copy' || at.localName === 'hybrid-stage') scopes.push(at);
    if (!at.parentElement && at.parentNode) scopes.push(at.parentNode);
  }
  return scopes;
}

/** Of the elements that share an id, prefers the scope's own to one in a nested prefab copy. */
function ownIn(scope: ParentNode, selector: string, first: Element): Element {
  const isNested = ({ parentElement }: Element): boolean => {
    const copy = parentElement?.closest('prefab-copy') ?? null;
    return copy !== scope && scope.contains(copy);
  };
  if (!isNested(first)) return first;
  return (
    [...scope.querySelectorAll(selector)].find((other) => other.localName !== 'template' && !isNested(other)) ?? first
  );
}

/** The element that `text` names, as seen from `from`. A bare word is an id first, and a tag name second. */
export function resolve(from: Element, text: string): Element | null {
  const id = idIn(text);
  // An accented letter may be one code point or two, depending on the program that wrote it.
  const ids = id === undefined ? [] : new Set([id, id.normalize(), id.normalize('NFD')]);
  const selectors = id === undefined ? [text] : [...ids].map((each) => `#${CSS.escape(each)}`);
  if (id === text) selectors.push(CSS.escape(id));
  const scopes = scopesOf(from);
  for (const selector of selectors) {
    for (const scope of scopes) {
      const found = scope.querySelector(selector);
      if (found) return id && selector.startsWith('#') ? ownIn(scope, selector, found) : found;
      // Of several stages on a page, "hybrid-stage" means the one around it.
      if (scope instanceof Element && scope.localName === 'hybrid-stage' && scope.matches(selector)) return scope;
    }
  }
  return null;
}

/** Like `resolve`, but prefers a `<template>`, because its instances often have the same id. */
export function resolveTemplate(from: Element, text: string): Element | null {
  const id = idIn(text);
  return (id === undefined ? null : resolve(from, `template#${CSS.escape(id)}`)) ?? resolve(from, text);
}

/** The message for a reference that matches nothing. */
export function describeMissing(from: Element, text: string): string {
  const id = idIn(text);
  const ids = id ? [...(from.getRootNode() as ParentNode).querySelectorAll('[id]')].map((other) => other.id) : [];
  return `no element has that id or matches that selector${didYouMean(id ?? '', ids)}.`;
}

/**
 * Whether `other` matches a filter on `from`. An id that exists in the enclosing prefab copy matches only in that copy.
 */
export function matchesFilter(from: Element, filter: string, other: unknown): boolean {
  if (!(other instanceof Element)) return false;
  const id = idIn(filter);
  if (id === undefined) return other.matches(filter);
  if (!hasId(other, id)) return id === filter && other.localName === id.toLowerCase();
  const copy = from.closest('prefab-copy');
  return !copy || copy.contains(other) || !copy.querySelector(`#${CSS.escape(id)}`);
}
