// The entry of the classic script. `kit` becomes its global.
export * as kit from './index.js';
export { loadChunk } from './core/loading/side-chunks.js';
