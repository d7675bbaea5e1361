import type { System } from '../../core/runtime/system.js';
import type { MapPainter } from './map-painter.js';

/**
 * Tells each minimap what has changed. There may be several syncs between two frames, and each lists only its own
 * changes.
 */
export class MiniMaps implements System {
  static readonly id = 'mini-maps';
  readonly painters = new Set<MapPainter>();

  camera(): void {
    for (const painter of this.painters) painter.notice();
  }
}
