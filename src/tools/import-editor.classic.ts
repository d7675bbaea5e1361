// The classic script has this in place of import-editor.ts.
import { loadSideScript } from '../core/side-script.js';
import type * as Part from './editor/editor.js';

let loading: Promise<typeof Part> | null = null;

export function importEditor(): Promise<typeof Part> {
  loading ??= loadSideScript('hybrid-stage.flow-editor.js', 'HybridStageFlowEditor');
  loading.catch(() => (loading = null));
  return loading;
}
