import type { Runtime } from '../core/runtime/runtime.js';

/** A page's own functions for expressions, by name. They take and return plain data. */
export type StageFunctions = Record<string, (...args: never[]) => unknown>;

const pageFunctions = new WeakMap<Runtime, StageFunctions>();

/** `stage.functions`. It outlasts a restart, and the stage's removal from the page. */
export function functionsOf(runtime: Runtime): StageFunctions {
  let functions = pageFunctions.get(runtime);
  if (!functions) pageFunctions.set(runtime, (functions = {}));
  return functions;
}
