import { FileKind } from '../../../assets/cache/file-slot.js';
import type { Samples } from './grid.js';

export const heightMapFiles = new FileKind<Samples>(async (url) =>
  (await import('./png-reader.js')).loadHeightMap(url),
);
