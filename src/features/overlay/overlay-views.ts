import type { View } from '../../render/renderer/view.js';
import type { OverlayView } from './flat-projection.js';

/** One `OverlayView` for each pane, from back to front. */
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
