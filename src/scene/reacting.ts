import { isGameEvent } from '../core/cosmetic-events.js';
import type { KitElement } from '../core/element.js';
import { Triggers, type Trigger } from '../core/triggers.js';

/** Has an element call `fire` on the event that its `event`, `from` and `match` ask for, in place of any before. */
export function reactTo(
  element: KitElement & { event: string | null } & Pick<Trigger, 'from' | 'match'>,
  fire: Trigger['fire'],
): void {
  const { event, from, match, runtime } = element;
  if (event && isGameEvent(element, event)) runtime.system(Triggers).add({ element, event, from, match, fire });
  else runtime.existing(Triggers)?.delete(element);
}
