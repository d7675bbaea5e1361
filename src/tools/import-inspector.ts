import type * as Part from './inspector/inspector.js';

/** In a file of its own, since the classic script has another way to load it. */
export function importInspector(): Promise<typeof Part> {
  return import('./inspector/inspector.js');
}
