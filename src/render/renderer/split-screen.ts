import { Vector4, type WebGLRenderer } from 'three';
import { WHOLE_STAGE, sameViewport, type Pane } from './pane.js';
import type { View } from './view.js';

const whole = new Vector4();

/** Calls `paint` for each of a view's panes, with the renderer's viewport and the view's eye set to that pane's. */
export function drawPanes(view: View, three: WebGLRenderer, paint: () => void): void {
  const { panes } = view;
  if (panes.length === 1 && sameViewport(panes[0].viewport, WHOLE_STAGE)) {
    paint();
    return;
  }
  const switchTo = (pane: Pane): void => {
    if (view.pane === pane) return;
    view.pane = pane;
    for (const system of view.perPane) system.camera(0);
  };
  const { x: left, y: bottom, width, height } = three.getViewport(whole);
  const scissored = three.getScissorTest();
  three.clear();
  three.setScissorTest(true);
  for (const pane of panes) {
    const { viewport } = pane;
    // Round the edges and not the sizes, so that neighbouring panes meet without a gap.
    const [x0, x1] = [viewport.x, viewport.x + viewport.width].map((share) => Math.round(Math.min(share, 1) * width));
    const [y0, y1] = [viewport.y, viewport.y + viewport.height].map((share) => Math.round(Math.min(share, 1) * height));
    if (x1 === x0 || y1 === y0) continue;
    const box = [left + x0, bottom + height - y1, x1 - x0, y1 - y0] as const;
    switchTo(pane);
    three.setViewport(...box);
    three.setScissor(...box);
    paint();
  }
  three.setViewport(left, bottom, width, height);
  three.setScissor(left, bottom, width, height);
  three.setScissorTest(scissored);
  switchTo(panes[0]);
  // The systems treated each switch of pane as a camera move, and marked the view stale.
  view.stale = false;
}
