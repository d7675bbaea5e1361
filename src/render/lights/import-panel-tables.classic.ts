// Replaces import-panel-tables.ts in the classic script.
import { loadSideScript } from '../../core/loading/side-script.js';
import type * as Part from './panel-tables.js';

export function importPanelTables(): Promise<typeof Part> {
  return loadSideScript('hybrid-stage.panel-tables.js', 'HybridStagePanelTables');
}
