import { LazyPart } from '../core/lazy-part.js';
import { LazySystem } from '../core/lazy-system.js';
import type { Runtime } from '../core/runtime.js';

const inspection = new LazySystem(new LazyPart('the code for inspect', () => import('./inspection.js')));

export function openInspector(runtime: Runtime): void {
  inspection.use(runtime, (system) => system.open());
}
