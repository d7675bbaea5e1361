import {
  Color,
  Scene,
  SRGBColorSpace,
  type OrthographicCamera,
  type PerspectiveCamera,
  type Texture,
  type WebGLRenderer,
} from 'three';
import { rgba } from '../../core/attributes/color.js';
import type { LazyPart } from '../../core/loading/lazy-part.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import type { System } from '../../core/runtime/system.js';
import type { Point } from '../../math/vector.js';
import { Object3DSystem } from '../../scene/transform/object3d-system.js';
import { useShading, type ShaderPart } from '../materials/shader-patches.js';
import { pageRenderer, type PageRenderer, type RenderSurface } from './page-renderer.js';
import { Pane } from './pane.js';
import { pixelsFor, placementOf } from './placement.js';
import { drawPanes } from './split-screen.js';

/** The maximum pixel ratio for each quality. Past 2, few people see a difference and phones run hot. */
const MAX_PIXEL_RATIO = { low: 1, auto: 2, high: 3 };

/**
 * Frames between checks of the CSS transform and the pixel ratio. No observer reports those, and a check may force a
 * layout.
 */
const FRAMES_PER_MEASURE = 8;

const clearColor = new Color();

/** A layer over the 3D picture that is drawn in sync with it. */
export interface ViewLayer {
  /** The canvas to include in `capture()`. */
  readonly canvas: HTMLCanvasElement | null;
  /** Called after each 3D picture, from the same state. */
  paint(): void;
}

/** Post-processing for one pane. */
export interface PostProcessor {
  /** Fills the renderer's viewport. `paintScene` draws the scene into the current target. */
  paint(three: WebGLRenderer, paintScene: () => void): void;
}

/** One stage's picture: the three.js scene, its size, and whether it needs drawing. */
export class View implements System, RenderSurface {
  static readonly id = 'view';
  static readonly after = 'culling';
  readonly scene = new Scene();
  readonly layers = new Set<ViewLayer>();
  /** From the back to the front. There is always one, and more on a split screen. */
  panes: readonly Pane[] = [new Pane()];
  /** The pane that is being drawn, or else the first pane. */
  pane = this.panes[0];
  /** Systems whose `camera` phase fits the scene to `eye`. On a split screen it runs again for each pane. */
  perPane = new Set<Pick<Required<System>, 'camera'>>();
  readonly shading = new Set<ShaderPart>();
  /** The environment map, or null for the default. */
  environment: Texture | null = null;
  exposure = 1;
  postProcessor: PostProcessor | null = null;
  /** Wraps the drawing of the scene itself, inside any `postProcessor`. */
  scenePainter: PostProcessor | null = null;
  /** In CSS pixels. */
  width = 0;
  height = 0;
  /** True when the picture on screen is out of date. */
  stale = true;
  /** Draws the next frame even if nothing changed or no one can see it. */
  forced = false;
  onScreen = true;
  frames = 0;
  drawCalls = 0;
  triangles = 0;
  /** The canvas that has the last picture. */
  picture: HTMLCanvasElement | null = null;
  /** The element that the canvas goes into. */
  holder: HTMLElement | null = null;
  readonly renderer: PageRenderer | null = pageRenderer();
  readonly #runtime: Runtime;
  /** Each requested lazy part, and whether it is still loading. */
  readonly #parts = new Map<LazyPart<object>, boolean>();
  /** The width and height in client pixels, and `devicePixelRatio`. */
  #shown = [0, 0, 0];
  #drawAttempts = 0;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    this.renderer?.attach(this);
  }

  get eye(): PerspectiveCamera | OrthographicCamera {
    return this.pane.eye;
  }

  /** Metres from the camera to its focus, for fitting shadows. */
  get focus(): number {
    return this.pane.focus;
  }

  get pixelRatio(): number {
    const { stage, quality } = this.#runtime;
    return Math.min(devicePixelRatio, MAX_PIXEL_RATIO[stage.quality]) * quality.budget.resolution;
  }

  /** Reads the stage's size, which may force a layout. */
  measure(): void {
    const { clientWidth = 0, clientHeight = 0 } = this.holder ?? {};
    if (clientWidth === this.width && clientHeight === this.height) return;
    this.stale = true;
    this.width = clientWidth;
    this.height = clientHeight;
    this.#measureShown();
  }

  /** Requests a lazy part that changes the shaders. The first frame waits for it, so that they compile only once. */
  want<T extends object>(part: LazyPart<T>, arrived: () => void): T | null {
    const value = part.want(this.#runtime, arrived);
    if (value || this.#parts.has(part)) return value;
    this.#parts.set(part, true);
    const ended = (): unknown => this.#parts.set(part, false);
    part.load().then(ended, ended);
    return null;
  }

  show(canvas: HTMLCanvasElement): void {
    if (this.holder?.firstChild !== canvas) this.holder?.replaceChildren(canvas);
  }

  repaint(): void {
    this.stale = true;
    // Deferred, because a commit of this stage or another may be in progress.
    queueMicrotask(() => {
      if (!this.frames || !this.stale || this.#runtime.existing(View) !== this) return;
      this.#runtime.sync();
      this.draw();
    });
  }

  draw(): void {
    const { renderer, forced } = this;
    const objects = this.#runtime.existing(Object3DSystem);
    if (objects && !objects.root.parent) this.scene.add(objects.root);
    this.forced = false;
    if (this.onScreen && !(++this.#drawAttempts % FRAMES_PER_MEASURE)) this.#measureShown();
    if (!forced && !(this.onScreen && (this.stale || objects?.size))) return;
    if (!forced && !this.frames && [...this.#parts.values()].includes(true)) return;
    if (!this.width || !this.height) return;
    this.stale = false;
    this.picture = renderer && !renderer.lost ? this.#render(renderer) : null;
    for (const layer of this.layers) layer.paint();
    this.frames++;
  }

  dispose(): void {
    this.renderer?.detach(this);
    this.holder?.replaceChildren();
  }

  #measureShown(): void {
    if (!this.holder) return;
    const { across, down } = placementOf(this.holder);
    const sizeOf = ({ x, y }: Point, own: number): number => {
      const size = Math.hypot(x, y);
      // `clientWidth` and `clientHeight` are rounded, so a difference under one pixel is not a transform.
      return Math.abs(size - own) < 1 ? own : Math.round(size) || own;
    };
    const shown = [sizeOf(across, this.width), sizeOf(down, this.height), devicePixelRatio];
    if (shown.join() !== this.#shown.join()) this.stale = true;
    this.#shown = shown;
  }

  #render(renderer: PageRenderer): HTMLCanvasElement {
    const { scene } = this;
    const { three } = renderer;
    const { background } = this.#runtime.stage;
    const [red, green, blue, alpha] = rgba(background ?? 'black');
    scene.environment = this.environment ?? renderer.environment;
    three.toneMappingExposure = this.exposure;
    // three draws shadows before it counts the lights, and would compile their shaders again for the second picture.
    if (!this.frames) three.compile(new Scene(), this.eye, scene);
    const [wide, tall] = this.#shown.map((size) => size * this.pixelRatio);
    const [width, height] = pixelsFor(wide, tall, three.capabilities.maxTextureSize);
    return renderer.present(this, width, height, () => {
      three.setClearColor(clearColor.setRGB(red, green, blue, SRGBColorSpace), alpha);
      three.info.reset();
      const render = (): void => three.render(scene, this.eye);
      const paintScene = (): void => (this.scenePainter ? this.scenePainter.paint(three, render) : render());
      drawPanes(this, three, () => {
        useShading(this.shading);
        if (this.postProcessor) this.postProcessor.paint(three, paintScene);
        else paintScene();
      });
      this.drawCalls = three.info.render.calls;
      this.triangles = three.info.render.triangles;
    });
  }
}
