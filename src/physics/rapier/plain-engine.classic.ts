// Replaces plain-engine.ts in the classic script.
import type * as Rapier from '@dimforge/rapier3d-compat';
import { loadSideScript } from '../../core/loading/side-script.js';

export function importPlainEngine(): Promise<typeof Rapier> {
  return loadSideScript('hybrid-stage.plain-engine.js', 'HybridStagePlainEngine');
}
