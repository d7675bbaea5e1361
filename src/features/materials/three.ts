/**
 * Loads all of three.js: the kit's own copy, whose objects it can use as they are. The classic script also has it at
 * once, as `HybridStage.THREE`.
 */
export function loadThree(): Promise<typeof import('three')> {
  return import('three');
}
