import { LazyPart } from '../core/lazy-part.js';
import { LazySystem } from '../core/lazy-system.js';
import type { Runtime } from '../core/runtime.js';

const inspection = new LazySystem(new LazyPart('the code for inspect', () => import('./inspection.js')));

export function showInspector(runtime: Runtime, wanted: boolean): void {
  if (wanted || inspection.existing(runtime)) inspection.use(runtime, (system) => system.sync());
}
