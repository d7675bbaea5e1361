import { name, parser, type Parser } from './parsers.js';
import { parentOf } from './tree.js';

const ID = /^#?([\p{L}\p{N}_-]+)$/u;

function isSelector(text: string): boolean {
  try {
    document.createDocumentFragment().querySelector(text);
    return true;
  } catch {
    return false;
  }
}

/** A bare id or a CSS selector, for references and filters alike. */
export function reference(): Parser<string | null> {
  return parser('an id or a CSS selector', (input) => {
    const text = name().parse(input);
    return !text || ID.test(text) || isSelector(text) ? text : undefined;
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

/** Of the elements in a scope that share an id, the scope's own comes before one in a copy inside it. */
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
  const id = ID.exec(text)?.[1];
  const selectors = id === undefined ? [text] : [`#${CSS.escape(id)}`, ...(id === text ? [CSS.escape(id)] : [])];
  const scopes = scopesOf(from);
  for (const selector of selectors) {
    for (const scope of scopes) {
      const found = scope.querySelector(selector);
      if (found) return found.id === id ? ownIn(scope, selector, found) : found;
      // Of several stages on a page, "hybrid-stage" means the one around it.
      if (scope instanceof Element && scope.localName === 'hybrid-stage' && scope.matches(selector)) return scope;
    }
  }
  return null;
}

/** As `resolve`, but a `<template>` comes first: what it stamps often has the same id. */
export function resolveTemplate(from: Element, text: string): Element | null {
  const id = ID.exec(text)?.[1];
  return (id === undefined ? null : resolve(from, `template#${CSS.escape(id)}`)) ?? resolve(from, text);
}

/** Whether `other` passes a filter written on `from`. An id that the enclosing prefab copy has means that copy's own. */
export function passes(from: Element, filter: string, other: unknown): boolean {
  if (!(other instanceof Element)) return false;
  const id = ID.exec(filter)?.[1];
  if (id === undefined) return other.matches(filter);
  if (other.id !== id) return id === filter && other.localName === id.toLowerCase();
  const copy = from.closest('prefab-copy');
  return !copy || copy.contains(other) || !copy.querySelector(`#${CSS.escape(id)}`);
}
