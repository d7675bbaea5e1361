import { clamp, type Point } from '../../math/vector.js';
import type { View } from '../renderer/view.js';
import type { CameraRig } from './camera-rig.js';

/** Seconds at an edge before the view moves, so that a mouse that only crosses it moves nothing. */
const DELAY = 0.12;
/** A frame that took longer than this, in seconds, moves the view no further. */
const MAX_FRAME_TIME = 0.1;

/** Moves a pan camera while the mouse rests near an edge of its pane. It runs in real time, so also while paused. */
export class EdgePan {
  readonly #view: View;
  #pushed: { readonly rig: CameraRig; readonly push: Point } | null = null;
  #request = 0;

  constructor(view: View, signal: AbortSignal) {
    this.#view = view;
    const leave = (): void => this.hover(null, { x: 0, y: 0 });
    view.holder?.ownerDocument.defaultView?.addEventListener('blur', leave, { signal });
    signal.addEventListener('abort', leave);
  }

  /** Takes the camera under the mouse, and the mouse's place in fractions of the stage. */
  hover(rig: CameraRig | null, point: Point): void {
    const push = rig && this.#pushAt(rig, point);
    const moving = this.#pushed !== null;
    this.#pushed = push && (push.x || push.y) ? { rig, push } : null;
    if (!this.#pushed) cancelAnimationFrame(this.#request);
    else if (!moving) this.#request = requestAnimationFrame((now) => this.#frame(now + 1000 * DELAY, now));
  }

  #pushAt({ element: { viewport, edgeWidth } }: CameraRig, { x, y }: Point): Point {
    const side = (from: number, size: number, pixels: number): number =>
      Number((size - from) * pixels < edgeWidth) - Number(from * pixels < edgeWidth);
    const { width, height } = this.#view;
    return { x: side(x - viewport.x, viewport.width, width), y: -side(y - viewport.y, viewport.height, height) };
  }

  /** @param since - The time in milliseconds up to which the view has moved. */
  #frame(since: number, now: number): void {
    const { mode, active } = this.#pushed?.rig.element ?? {};
    if (mode !== 'pan' || !active) this.#pushed = null;
    if (!this.#pushed) return;
    const { rig, push } = this.#pushed;
    const seconds = clamp((now - since) / 1000, 0, MAX_FRAME_TIME);
    rig.pan?.slide(push, seconds * rig.element.lookSpeed);
    this.#request = requestAnimationFrame((next) => this.#frame(Math.max(since, now), next));
  }
}
