import type * as Part from './panel-tables.js';

/** In a file of its own, since the classic script has another way to load it. */
export function importPanelTables(): Promise<typeof Part> {
  return import('./panel-tables.js');
}
