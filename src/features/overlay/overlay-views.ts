import type { View } from '../../render/renderer/view.js';
import type { OverlayView } from './flat-projection.js';

/** What the stage shows: one sight, or one for each part of a split screen, from the back to the front. */
export function overlayViewsOf({ panes, width, height }: View): OverlayView[] {
  return panes.map(({ eye, camera, firstPersonBody, viewport }) => ({
    eye,
    camera,
    firstPersonBody,
    left: viewport.x * width,
    top: viewport.y * height,
    width: Math.min(viewport.width, 1 - viewport.x) * width,
    height: Math.min(viewport.height, 1 - viewport.y) * height,
  }));
}
