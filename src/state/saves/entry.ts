import { StageCamera } from '../../render/cameras/stage-camera.js';
import { SchemaError, count, flag, list, nullable, named, optional, plain, record, text } from './schema/schema.js';
import type { Described, ReadContext } from './schema/schema.js';

/** Read with `data` once the elements that it may name have been found. */
const unread = plain<unknown>('data', () => true);

const entry = record({
  tag: text,
  /** Null for the stage, and for an element that is not in it. */
  parent: nullable(count),
  attributes: named(text),
  initial: optional(named(nullable(text))),
  cell: optional(text),
  /** Its first parent, if the page had moved it to `parent` during play. */
  movedFrom: optional(count),
  /** The page had removed it during play. The row only serves to keep it out of the game. */
  removed: optional(flag),
  /** For one on the page outside the stage: how many like it come before it. */
  outside: optional(count),
  /** For a `<template>` that has left the page. */
  html: optional(text),
  /** For such a template: the address of the file that it came from. */
  address: optional(text),
  properties: optional(named(unread)),
  start: optional(named(unread)),
  parameters: optional(named(text)),
  rewritten: optional(flag),
  despawned: optional(flag),
});

/** One row of a save's table of elements. The first is the stage, and a parent comes before its children. */
export type ElementEntry = Described<typeof entry>;

export const entries = list(entry);

/** A page writes a camera's attributes to suit the screen, which may be another when the save is opened. */
export function fitsScreen(element: Element): boolean {
  return element instanceof StageCamera;
}

/** Checks the numbers that a save uses for elements. `found` has those that are on the page. */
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
