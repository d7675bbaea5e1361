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

/** Dispatches a bubbling, composed event. If a listener throws, the browser reports it and the caller continues. */
export function emit<Type extends keyof EventDetails>(target: Element, type: Type, detail: EventDetails[Type]): void {
  target.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
}

/** Native events that a step will dispatch again on a scene element. `event="…"` reacts only to that second event. */
export const relayedEvents = new WeakSet<Event>();
