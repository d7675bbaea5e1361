import type { KitElement } from '../elements/element.js';

/** These events fire at different steps on different machines, so a game that reacted to them could not be replayed. */
const COSMETIC = new Set([
  'frame',
  'overlay-draw',
  'part-hit',
  'stage-progress',
  'slot-save',
  'menu-open',
  'menu-close',
]);

/** Whether the simulation may react to this event type. If not, reports a problem. */
export function isGameEvent(element: KitElement, type: string): boolean {
  if (!COSMETIC.has(type)) return true;
  const text =
    'that event belongs to the picture and not to the game, so nothing in the game can follow it; ignoring it.';
  element.elementRecord.report({ attribute: 'event', value: type, text });
  return false;
}
