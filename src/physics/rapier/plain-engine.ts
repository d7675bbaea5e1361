import type { Rapier } from './engine.js';

/** In a file of its own, since the classic script has another way to load it. */
export function importPlainEngine(): Promise<Rapier> {
  return import('@dimforge/rapier3d-compat');
}
