import type { Rapier } from './engine.js';

/** This is a separate file because the classic script replaces it with plain-engine.classic.ts. */
export function importPlainEngine(): Promise<Rapier> {
  return import('@dimforge/rapier3d-compat');
}
