import { declarationsOf } from '../../core/attributes/attribute.js';
import { memberOf } from '../../core/elements/element-record.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import { stateNow, type State } from '../../core/snapshots/snapshot.js';
import { describe, visitBranch, type Description } from '../files/description.js';
import { formerParentOf } from './origins.js';
import { Removals, type Removed } from './removals.js';

/** What a snapshot leaves out of an element, since a restore finds it on the page. */
export interface Sighting {
  /** The nearest kit element around it. */
  readonly parent: Element | null;
  /** Its first parent, if the page has moved it to another. */
  readonly movedFrom: Element | undefined;
  readonly description: Description;
  /** The values of its declared attributes, other than the defaults. For a live one, its starting value. */
  readonly values: ReadonlyMap<string, unknown>;
  readonly rewritten: boolean;
  /** The children that the page has removed from it during play. */
  readonly removed: readonly Removed[];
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

/** Records an element and those inside it. */
export function survey(root: Element, into = new Map<Element, Sighting>()): Map<Element, Sighting> {
  visitBranch(root, null, (element, parent) => {
    const member = memberOf(element);
    const values = new Map<string, unknown>();
    for (const declaration of member ? declarationsOf(element.constructor).values() : []) {
      const value = member && declaration.stored(member.element);
      if (value !== declaration.initial && !declaration.setting) values.set(declaration.name, value);
    }
    const rewritten = member?.properties.rewritten ?? false;
    const removed = member?.runtime?.existing(Removals)?.from(element) ?? [];
    into.set(element, {
      parent,
      movedFrom: formerParentOf(element, parent),
      description: describe(element, parent),
      values,
      rewritten,
      removed,
    });
  });
  return into;
}

/** Without the user name, password, query and fragment, which may be private. */
function publicAddress(address: string): string {
  return Object.assign(new URL(address), { username: '', password: '', search: '', hash: '' }).href;
}

export function momentOf(runtime: Runtime): Moment {
  const { stage } = runtime;
  const state = stateNow(runtime);
  return {
    state,
    sightings: survey(stage),
    rate: stage.rate,
    game: stage.saveKey,
    address: publicAddress(stage.baseURI),
  };
}
