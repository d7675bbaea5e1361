import type * as Part from './editor/editor.js';

/** In a file of its own, since the classic script has another way to load it. */
export function importEditor(): Promise<typeof Part> {
  return import('./editor/editor.js');
}
