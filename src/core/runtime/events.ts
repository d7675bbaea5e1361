import type { Problem } from '../diagnostics/problems.js';

/** The `detail` of each of the kit's events, by type. Every folder adds its own. */
export interface EventDetails {
  'stage-start': null;
  'stage-progress': { loaded: number; total: number };
  'stage-problem': Problem;
  step: { dt: number; tick: number };
  frame: { dt: number };
  'state-save': { data: Record<string, unknown> };
  'state-load': { data: Record<string, unknown> };
}

export type KitEvents = { [Type in keyof EventDetails]: CustomEvent<EventDetails[Type]> };

declare global {
  interface GlobalEventHandlersEventMap extends KitEvents {}
}

/** A listener that throws is reported by the browser and stops nothing. */
export function emit<Type extends keyof EventDetails>(target: Element, type: Type, detail: EventDetails[Type]): void {
  target.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
}

/** The browser's events that a step will hand on to a scene element. What `event="…"` reacts to is the copy alone. */
export const relayedEvents = new WeakSet<Event>();
