// The part of <mini-map> that is downloaded on first need.
export { areaOf } from './map-area.js';
export { MapPainter } from './map-painter.js';
