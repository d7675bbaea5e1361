// The classic script uses this file in place of parts.ts.
import * as lit from 'lit';
import { loadSideScript } from '../core/loading/side-script.js';
import type * as parts from './parts.js';

/**
 * Returns a loader for a side script, which tries again after a failure. The script is given this script's copy of Lit,
 * because a page may allow the kit's Trusted Types policy to be created only once.
 */
function sideScript<Part>(file: string, global: string): () => Promise<Part> {
  let loading: Promise<Part> | null = null;
  return () => {
    loading ??= loadSideScript<(shared: typeof lit) => Part>(file, global).then((start) => start(lit));
    loading.catch(() => (loading = null));
    return loading;
  };
}

export const importGraph: typeof parts.importGraph = sideScript('hybrid-stage.flow-graph.js', 'HybridStageFlowGraph');
export const importEditor: typeof parts.importEditor = sideScript(
  'hybrid-stage.flow-editor.js',
  'HybridStageFlowEditor',
);
export const importInspector: typeof parts.importInspector = sideScript(
  'hybrid-stage.inspector.js',
  'HybridStageInspector',
);
