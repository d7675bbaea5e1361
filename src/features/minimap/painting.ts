// The lazy part of <mini-map>.
export { MapPainter } from './map-painter.js';
