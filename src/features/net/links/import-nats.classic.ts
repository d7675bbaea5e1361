// The classic script's build uses this file instead of import-nats.ts.
import type { wsconnect } from '@nats-io/nats-core';
import { loadSideScript } from '../../../core/loading/side-script.js';

export function importNats(): Promise<{ wsconnect: typeof wsconnect }> {
  return loadSideScript('hybrid-stage.nats.js', 'HybridStageNats');
}
