import { emit } from '../../core/runtime/events.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import type { System } from '../../core/runtime/system.js';
import { View, type ViewLayer } from '../../render/renderer/view.js';
import { Planes } from '../../scene/transform/planes.js';
import { FlatProjection, type OverlayView } from './flat-projection.js';
import { overlayViewsOf } from './overlay-views.js';
import { PerspectiveContext } from './perspective-context.js';
import { fitCanvas, pixelRatioOf } from './resolution.js';

export interface OverlayDetail {
  /** The 2D canvas, cleared and in the units of the stage's first plane. Use it only during the event. */
  readonly context: CanvasRenderingContext2D;
  /** The size of a CSS pixel in those units, in the middle of the view: for line widths and fonts. */
  readonly pixel: number;
  /** The `<stage-camera>` whose view this is, or null. On a split screen the event fires once for each pane. */
  readonly camera: Element | null;
}

declare module '../../core/runtime/events.js' {
  interface EventDetails {
    'overlay-draw': OverlayDetail;
  }
}

/** Something that the kit draws on the 2D canvas, under the page's own drawing. */
export interface Painter {
  readonly isEmpty: boolean;
  /** @param screen - The transform from CSS pixels to canvas pixels. */
  paint(context: CanvasRenderingContext2D, screen: DOMMatrixReadOnly, overlayView: OverlayView): void;
}

/** The context while an `overlay-draw` listener is using it. */
type Opened = Omit<OverlayDetail, 'camera'> & { close(): void };

/**
 * The transparent 2D canvas over the 3D layer. It is not in the document, and costs nothing, until something draws on
 * it.
 */
export class Overlay implements System, ViewLayer {
  static readonly id = 'overlay';
  readonly canvas: HTMLCanvasElement;
  painter: Painter | null = null;
  /** True when the painter's picture has changed, even if the 3D layer has not. */
  stale = false;
  readonly #runtime: Runtime;
  readonly #view: View;
  readonly #projection = new FlatProjection();
  /** The transform from CSS pixels to canvas pixels. */
  #screen = new DOMMatrix();
  #cleared = false;
  #pageDrew = false;
  #painting = false;
  #paintedThisFrame = false;
  #ratio = 0;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    this.#view = runtime.system(View);
    this.canvas = runtime.stage.ownerDocument.createElement('canvas');
    Object.assign(this.canvas, { className: 'overlay', ariaHidden: 'true' });
    // Without an inset, a page's `text-align` would move it.
    this.canvas.style.inset = '0';
    this.#view.layers.add(this);
  }

  sync(): void {
    this.#paintedThisFrame = false;
  }

  /**
   * Fires `overlay-draw` in every frame, even in a still scene, since the stage cannot know when the page's drawing
   * changes.
   */
  draw(): void {
    const { onScreen, width, height } = this.#view;
    if (this.#paintedThisFrame || !onScreen || !width || !height) return;
    this.#paint(this.stale || this.#pageDrew || this.#ratio !== pixelRatioOf(this.#runtime.stage));
  }

  paint(): void {
    this.#paint(true);
    this.#paintedThisFrame = true;
  }

  dispose(): void {
    this.canvas.remove();
    this.canvas.width = this.canvas.height = 0;
  }

  #paint(changed: boolean): void {
    // A listener may call `capture()`.
    if (this.#painting) return;
    this.#painting = true;
    this.#cleared = this.#pageDrew = this.stale = false;
    this.#ratio = pixelRatioOf(this.#runtime.stage);
    try {
      const overlayViews = overlayViewsOf(this.#view);
      if (changed && (this.canvas.parentNode || this.painter?.isEmpty === false)) this.#begin(overlayViews);
      for (const overlayView of overlayViews) this.#emitDraw(overlayView, overlayViews);
    } finally {
      this.#painting = false;
    }
  }

  /** Returns the context. The first call in a frame clears it and runs the painter. */
  #begin(overlayViews: readonly OverlayView[]): CanvasRenderingContext2D {
    const { canvas } = this;
    const context = canvas.getContext('2d') as CanvasRenderingContext2D;
    if (this.#cleared) return context;
    this.#cleared = true;
    const { width, height, holder } = this.#view;
    if (!canvas.parentNode) holder?.after(canvas);
    fitCanvas(context, width, height);
    this.#screen = new DOMMatrix([canvas.width / width, 0, 0, canvas.height / height, 0, 0]);
    for (const overlayView of overlayViews) {
      this.#enter(context, overlayView);
      this.painter?.paint(context, this.#screen, overlayView);
      context.restore();
    }
    return context;
  }

  #enter(context: CanvasRenderingContext2D, { left, top, width, height }: OverlayView): void {
    context.save();
    context.setTransform(this.#screen);
    if (width === this.#view.width && height === this.#view.height) return;
    context.beginPath();
    context.rect(left, top, width, height);
    context.clip();
    context.beginPath();
  }

  #emitDraw(overlayView: OverlayView, overlayViews: readonly OverlayView[]): void {
    let opened: Opened | undefined;
    let finished = false;
    // A listener that keeps the detail and reads it later must not leave the context half set up.
    const open = (): Opened =>
      (opened ??= finished
        ? { context: this.#begin(overlayViews), pixel: 1, close() {} }
        : this.#open(overlayView, overlayViews));
    emit(this.#runtime.stage, 'overlay-draw', {
      camera: overlayView.camera,
      get context() {
        return open().context;
      },
      get pixel() {
        return open().pixel;
      },
    });
    finished = true;
    opened?.close();
  }

  #open(overlayView: OverlayView, overlayViews: readonly OverlayView[]): Opened {
    const context = this.#begin(overlayViews);
    this.#pageDrew = true;
    this.#enter(context, overlayView);
    const projection = this.#projection.setPlane(overlayView, this.#runtime.system(Planes).first);
    const seenAt = (down: number): ReturnType<FlatProjection['pointAt']> =>
      projection.pointAt({
        x: overlayView.left + overlayView.width / 2,
        y: overlayView.top + overlayView.height * down,
      });
    // A level camera has the horizon in the middle of its view, where no scale would suit the ground.
    const middle = (seenAt(0.4) && seenAt(0.5)) ?? seenAt(0.8) ?? seenAt(1) ?? { x: 0, y: 0 };
    const affine = projection.affineAt(middle.x, middle.y);
    context.transform(...affine);
    const perspective = projection.isAffine ? null : new PerspectiveContext(context, this.#screen, projection);
    return {
      context,
      pixel: 1 / Math.max(Math.hypot(affine[0], affine[1]), Math.hypot(affine[2], affine[3])),
      close() {
        perspective?.release();
        context.restore();
      },
    };
  }
}
