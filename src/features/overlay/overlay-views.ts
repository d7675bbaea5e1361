import type { View } from '../../render/renderer/view.js';
import type { Sight } from './flat-projection.js';

/** What the stage shows: one sight, or one for each part of a split screen, from the back to the front. */
export function sightsOf({ panes, width, height }: View): Sight[] {
  return panes.map(({ eye, camera, wearer, viewport }) => ({
    eye,
    camera,
    wearer,
    left: viewport.x * width,
    top: viewport.y * height,
    width: Math.min(viewport.width, 1 - viewport.x) * width,
    height: Math.min(viewport.height, 1 - viewport.y) * height,
  }));
}
