import { declarationsOf } from '../../core/attributes/attribute.js';
import { recordOf } from '../../core/elements/element-record.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import { captureState, type RuntimeState } from '../../core/snapshots/snapshot.js';
import { describe, visitBranch, type Description } from '../files/description.js';
import { formerParentOf } from './origins.js';
import { Removals, type Removed } from './removals.js';

/** The facts about an element that a save needs but a snapshot omits, because a restore finds them on the page. */
export interface ElementCapture {
  /** The nearest kit ancestor. */
  readonly parent: Element | null;
  /** The original parent, if the page has reparented the element. */
  readonly movedFrom: Element | undefined;
  readonly description: Description;
  /** The non-default values of its declared attributes. A live attribute gives its starting value. */
  readonly values: ReadonlyMap<string, unknown>;
  readonly rewritten: boolean;
  /** The children that the page has removed from it during play. */
  readonly removed: readonly Removed[];
}

/** Everything that a save is written from. It does not change as the game continues. */
export interface CapturedState {
  readonly state: RuntimeState;
  /** The stage and its descendants, in document order. */
  readonly elements: ReadonlyMap<Element, ElementCapture>;
  readonly rate: number;
  readonly game: string | null;
  readonly address: string;
}

/** Captures an element and its descendants. */
export function captureBranch(root: Element, into = new Map<Element, ElementCapture>()): Map<Element, ElementCapture> {
  visitBranch(root, null, (element, parent) => {
    const record = recordOf(element);
    const values = new Map<string, unknown>();
    for (const declaration of record ? declarationsOf(element.constructor).values() : []) {
      const value = record && declaration.stored(record.element);
      if (value !== declaration.initial && !declaration.setting) values.set(declaration.name, value);
    }
    const rewritten = record?.properties.rewritten ?? false;
    const removed = record?.runtime?.existing(Removals)?.from(element) ?? [];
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

/** Strips the user name, password, query and fragment, which may be private. */
function publicAddress(address: string): string {
  return Object.assign(new URL(address), { username: '', password: '', search: '', hash: '' }).href;
}

export function captureForSave(runtime: Runtime): CapturedState {
  const { stage } = runtime;
  const state = captureState(runtime);
  return {
    state,
    elements: captureBranch(stage),
    rate: stage.rate,
    game: stage.saveKey,
    address: publicAddress(stage.baseURI),
  };
}
