// The part of <tile-map> that is downloaded with its first map.
export { readMap } from '../tiled/map-file.js';
export { mergeCells } from './cells.js';
export { tileIn } from './lookup.js';
export { copiesFor } from './objects.js';
export { solidCells } from './solid-cells.js';
export { TileLook } from './tile-look.js';
export { solidsOf } from './tile-solids.js';
