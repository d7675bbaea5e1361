// The classic script has this in place of import-graph.ts.
import { loadSideScript } from '../core/side-script.js';
import type * as Part from './graph/graph-view.js';

let loading: Promise<typeof Part> | null = null;

export function importGraph(): Promise<typeof Part> {
  loading ??= loadSideScript('hybrid-stage.flow-graph.js', 'HybridStageFlowGraph');
  loading.catch(() => (loading = null));
  return loading;
}
