import type { KitElement } from '../core/elements/element.js';
import { isGameEvent } from '../core/runtime/cosmetic-events.js';
import { Triggers, type Trigger } from '../core/runtime/triggers.js';
import { detailOf } from '../expressions/parts.js';
import { checkSyntax, scopeContextOf, Scope } from '../expressions/scope.js';

type Reacting = KitElement & { event: string | null; test?: string | null } & Pick<Trigger, 'from' | 'match'>;

/**
 * Has an element call `fire` on the event that its `event`, `from`, `match` and `test` ask for, in place of any before.
 * @param cosmetic - It changes nothing in the game, and so may follow any event.
 * @param deaf - While this holds, not even `test` is tried, which may draw random numbers.
 */
export function reactTo(element: Reacting, fire: Trigger['fire'], cosmetic = false, deaf?: () => boolean): void {
  const { event, from, match, test = null, runtime } = element;
  checkSyntax(element, 'test', test);
  if (!event || !(cosmetic || isGameEvent(element, event))) {
    runtime.existing(Triggers)?.delete(element);
    return;
  }
  const passes = (heard: Event): unknown =>
    !test || new Scope(runtime, element, scopeContextOf(element, detailOf(heard))).valueIn('test', test);
  let firing = false;
  const hear = (heard: Event): void => {
    // A spawner that hears its own `spawn`, by way of the stage, would never return.
    if (firing || deaf?.() || !passes(heard)) return;
    firing = true;
    fire(heard);
    firing = false;
  };
  runtime.system(Triggers).add({ element, event, from, match, fire: hear });
}
