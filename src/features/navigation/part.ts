import { LazyPart } from '../../core/loading/lazy-part.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import type NavigationSystem from './navigation-system.js';

export const NAVIGATION = { id: 'navigation', after: 'physics' } as const;

export const part = new LazyPart('the code for <nav-mesh>', () => import('./navigation-system.js'));

/** Calls `act` with the stage's system, now or once its code has loaded. The stage takes no step until then. */
export function useNavigation(runtime: Runtime, act: (system: NavigationSystem) => void): void {
  const arrived = (): void => act(runtime.system(part.loaded.default));
  if (part.need(runtime, arrived)) arrived();
}

export function navigationOf(runtime: Runtime | null): NavigationSystem | undefined {
  return part.value ? runtime?.existing(part.value.default) : undefined;
}
