import type { Runtime } from '../core/runtime/runtime.js';
import { View } from '../render/renderer/view.js';

/** Runs a stage's frames while it is on the page, and tells its view how large it is and whether anyone can see it. */
export function startFrameLoop(runtime: Runtime, isManual: () => boolean, advance: (seconds: number) => void): void {
  const { stage, signal } = runtime;
  const view = runtime.system(View);
  let last: number | null = null;
  let request = 0;
  let frames = 0;
  const frame = (now: number): void => {
    request = requestAnimationFrame(frame);
    const seconds = (now - (last ?? now)) / 1000;
    last = now;
    if (isManual() || stage.ownerDocument.hidden) return;
    // Only the interval after a drawn frame measures the cost of drawing.
    if (seconds && view.frames !== frames && runtime.quality.pace(seconds)) view.stale = true;
    frames = view.frames;
    advance(seconds);
  };
  request = requestAnimationFrame(frame);
  stage.ownerDocument.addEventListener('visibilitychange', () => (last = null), { signal });

  const resizes = new ResizeObserver(() => {
    view.measure();
    if (view.stale) view.repaint();
  });
  const intersections = new IntersectionObserver((entries) => {
    view.onScreen = entries[entries.length - 1].isIntersecting;
    if (view.onScreen && view.stale && isManual()) view.repaint();
  });
  resizes.observe(stage);
  intersections.observe(stage);
  signal.addEventListener('abort', () => {
    cancelAnimationFrame(request);
    resizes.disconnect();
    intersections.disconnect();
  });
}
