// The classic script has this in place of import-inspector.ts.
import { loadSideScript } from '../core/side-script.js';
import type * as Part from './inspector/inspector.js';

let loading: Promise<typeof Part> | null = null;

export function importInspector(): Promise<typeof Part> {
  loading ??= loadSideScript('hybrid-stage.inspector.js', 'HybridStageInspector');
  loading.catch(() => (loading = null));
  return loading;
}
