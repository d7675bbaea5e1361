import type * as Part from './panel-tables.js';

/** This is a separate file because the classic script loads the tables differently. */
export function importPanelTables(): Promise<typeof Part> {
  return import('./panel-tables.js');
}
