import type * as Part from './graph/graph-view.js';

/** In a file of its own, since the classic script has another way to load it. */
export function importGraph(): Promise<typeof Part> {
  return import('./graph/graph-view.js');
}
