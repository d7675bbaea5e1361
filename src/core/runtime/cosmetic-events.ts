import type { KitElement } from '../elements/element.js';

/** These come at different steps on different machines, so a game that followed them could not be replayed. */
const COSMETIC = new Set(['frame', 'overlay-draw', 'part-hit', 'stage-progress', 'slot-save']);

/** Whether the game may follow the element's `event`. If not, there is a problem. */
export function isGameEvent(element: KitElement, type: string): boolean {
  if (!COSMETIC.has(type)) return true;
  const text =
    'that event belongs to the picture and not to the game, so nothing in the game can follow it; ignoring it.';
  element.elementRecord.report({ attribute: 'event', value: type, text });
  return false;
}
