import { StageCamera } from '../../render/cameras/stage-camera.js';
import { SchemaError, count, flag, list, nullable, named, optional, plain, record, text } from './schema/schema.js';
import type { Described, ReadContext } from './schema/schema.js';

/** Parsed with `data` later, once the elements that it may reference have been matched. */
const deferred = plain<unknown>('data', () => true);

const entry = record({
  tag: text,
  /** Null for the stage, and for an element that is not in it. */
  parent: nullable(count),
  attributes: named(text),
  initial: optional(named(nullable(text))),
  cell: optional(text),
  /** The original parent, if the page had moved the element to `parent` during play. */
  movedFrom: optional(count),
  /** True if the page had removed the element during play. The row only serves to keep it out of the game. */
  removed: optional(flag),
  /** For an element outside the stage: its index among those with the same tag and id. */
  outside: optional(count),
  /** The content of a `<template>` that has been removed from the page. */
  html: optional(text),
  /** For such a template: the address of the file that it came from. */
  address: optional(text),
  properties: optional(named(deferred)),
  start: optional(named(deferred)),
  parameters: optional(named(text)),
  rewritten: optional(flag),
  despawned: optional(flag),
});

/** One row of a save's table of elements. The first is the stage, and a parent comes before its children. */
export type ElementEntry = Described<typeof entry>;

export const entries = list(entry);

/**
 * Whether an element's attributes may depend on the screen. A save may be opened on another, so they are not restored.
 */
export function fitsScreen(element: Element): boolean {
  return element instanceof StageCamera;
}

/** A context that validates a save's element numbers. `found` returns the matching element on the page, if any. */
export function readContextOf(
  table: readonly ElementEntry[],
  found: (number: number) => Element | null,
  isNew: ReadContext['isNew'] = () => false,
): ReadContext {
  const tagOf = (number: unknown): string => {
    if (Number.isInteger(number) && (number as number) in table) return table[number as number].tag;
    throw new SchemaError('the number of an element');
  };
  return { tagOf, isNew, elementOf: (number) => (tagOf(number), found(number as number)) };
}
