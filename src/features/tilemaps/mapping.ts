// The part of <tile-map> that is downloaded with its first map.
export { readMap } from './tiled/map-file.js';
export { tileAt } from './lookup.js';
export { copiesFor } from './objects.js';
export { Terrain } from './terrain.js';
