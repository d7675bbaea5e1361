import type { Runtime } from './runtime.js';

/** The details of the action events that were fired during a pause, and so belong to no step. */
export const pausedActions = new WeakSet<object>();

/** Whether an event is something that a player did during a pause. Only `while-paused` elements react to it. */
export function isPausedInput({ stage, stepping }: Runtime, event: Event): boolean {
  if (event instanceof CustomEvent) return pausedActions.has(event.detail as object);
  return stage.paused && !stepping && (event instanceof UIEvent || /^(input|change|submit|command)$/.test(event.type));
}
