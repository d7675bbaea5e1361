import type { System } from '../../core/runtime/system.js';
import type { MapPainter } from './map-painter.js';

/** Tells each minimap what has changed. Several syncs may come between two pictures, and each lists only its own. */
export class MiniMaps implements System {
  static readonly id = 'mini-maps';
  readonly painters = new Set<MapPainter>();

  camera(): void {
    for (const painter of this.painters) painter.notice();
  }
}
