import type { Runtime, Stage } from '../../core/runtime/runtime.js';

/** The stages that are on the page. */
const stages = new Set<Stage>();

export function competeForFocus({ stage, signal }: Runtime): void {
  stages.add(stage);
  signal.addEventListener('abort', () => stages.delete(stage));
}

export function isFocused(stage: Stage): boolean {
  // Unlike `:focus-within`, this stays true while the window is in the background, where a gamepad still works.
  const { activeElement } = stage.getRootNode() as Partial<DocumentOrShadowRoot>;
  return stage.contains(activeElement ?? null);
}

/** Whether this is the only stage on the page that accepts input. */
export function isAlone(stage: Stage): boolean {
  for (const other of stages) if (other !== stage && !other.noInput) return false;
  return true;
}
