// The part of <mini-map> that is downloaded on first need.
export { MapPainter } from './map-painter.js';
