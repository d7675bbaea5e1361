import { download, refuseWebPage } from '../../../assets/cache/download.js';
import { FileKind } from '../../../assets/cache/file-slot.js';
import type { Samples } from './grid.js';

export const heightMapFiles = new FileKind<Samples>(async (url) => {
  const [bytes, { readHeightMap }] = await Promise.all([download(url), import('./png-reader.js')]);
  refuseWebPage(bytes, 'a PNG');
  return readHeightMap(new Uint8Array(bytes));
});
