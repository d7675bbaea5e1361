import type { KitElement } from '../core/elements/element.js';
import { isGameEvent } from '../core/runtime/cosmetic-events.js';
import { isPausedInput } from '../core/runtime/paused-input.js';
import { Triggers, type Trigger } from '../core/runtime/triggers.js';
import { detailOf } from '../expressions/event-data.js';
import { language } from '../expressions/language.js';
import { checkSyntax, scopeContextOf, Scope } from '../expressions/scope.js';

type Reacting = KitElement & { event: string | null; test?: string | null; whilePaused?: boolean } & Pick<
    Trigger,
    'from' | 'match'
  >;

/**
 * Calls `fire` on events that match the element's `event`, `from`, `match` and `test`. Replaces its earlier trigger.
 * @param cosmetic - True if it changes nothing in the game, and so may react to any event.
 * @param isSuspended - While it returns true, events are ignored without evaluating `test`, which may use random
 * numbers.
 * @param match - Null for an element whose `match` attribute does not filter events.
 */
export function reactTo(
  element: Reacting,
  fire: Trigger['fire'],
  cosmetic = false,
  isSuspended?: () => boolean,
  match = element.match,
): void {
  const { event, from, test = null, runtime } = element;
  const { inCosmeticBranch } = element.elementRecord;
  checkSyntax(element, 'test', test);
  if (!event || !(cosmetic || inCosmeticBranch || isGameEvent(element, event))) {
    runtime.existing(Triggers)?.delete(element);
    return;
  }
  const passes = (fired: Event): unknown =>
    !test || new Scope(runtime, element, scopeContextOf(element, detailOf(fired))).valueIn('test', test);
  let firing = false;
  const listener = (fired: Event): void => {
    if (!element.whilePaused && isPausedInput(runtime, fired)) return;
    if (test && !language.value) return void language.need(runtime, () => listener(fired));
    // Prevents endless recursion when a spawner listens to its own `spawn` event through the stage.
    if (firing || isSuspended?.() || !passes(fired)) return;
    if (inCosmeticBranch && !cosmetic && runtime.alreadyShown(element)) return;
    firing = true;
    fire(fired);
    firing = false;
  };
  runtime.system(Triggers).add({ element, event, from, match, fire: listener });
}
