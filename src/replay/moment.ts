import { declarationsOf } from '../core/attribute.js';
import { memberOf } from '../core/member.js';
import type { Runtime } from '../core/runtime.js';
import { stateNow, type State } from '../core/snapshot.js';

/** What a snapshot leaves out of an element, since a restore finds it on the page. */
export interface Sighting {
  /** The nearest kit element around it. */
  readonly parent: Element | null;
  readonly attributes: ReadonlyMap<string, string>;
  /** The values of its declared attributes, other than the defaults. For a live one, its starting value. */
  readonly values: ReadonlyMap<string, unknown>;
  readonly rewritten: boolean;
}

/** All that a save is written from. Nothing in it changes when the game goes on. */
export interface Moment {
  readonly state: State;
  /** The stage and all that is in it, in document order. */
  readonly sightings: ReadonlyMap<Element, Sighting>;
  readonly rate: number;
  readonly game: string | null;
  readonly address: string;
}

/** Visits an element and those inside it. The kit's own shadow roots hold nothing of the game. */
export function survey(element: Element, parent: Element | null, into: Map<Element, Sighting>): Map<Element, Sighting> {
  const kit = memberOf(element)?.element;
  // Of other HTML, only enough to know it again: it may hold what a player has typed.
  const names = element.getAttributeNames().filter((name) => kit || name === 'id' || name === 'class');
  const attributes = new Map(names.map((name) => [name, element.getAttribute(name) ?? '']));
  const values = new Map<string, unknown>();
  for (const declaration of kit ? declarationsOf(kit.constructor).values() : []) {
    const value = kit && declaration.stored(kit);
    if (value !== declaration.initial && !declaration.setting) values.set(declaration.name, value);
  }
  into.set(element, { parent, attributes, values, rewritten: kit?.member.properties.rewritten ?? false });
  for (const child of [...((!kit && element.shadowRoot?.children) || []), ...element.children])
    survey(child, kit ?? parent, into);
  return into;
}

export function momentOf(runtime: Runtime): Moment {
  const { stage } = runtime;
  const state = stateNow(runtime);
  // The query and the fragment may be private.
  const [address] = stage.baseURI.split(/[?#]/);
  return { state, sightings: survey(stage, null, new Map()), rate: stage.rate, game: stage.saveKey, address };
}
