import { NeutralToneMapping, PCFShadowMap, WebGLRenderer, type Texture } from 'three';
import { gpu } from '../../assets/gltf/model-files.js';
import { createEnvironment } from '../sky/environment.js';

const MAX_KEPT_SHADERS = 96;

/** Where one stage's picture goes. */
export interface RenderSurface {
  /** Shows a canvas as the stage's 3D layer. */
  show(canvas: HTMLCanvasElement): void;
  /** Called when the picture was lost, or is on a canvas that the stage no longer has. */
  repaint(): void;
}

/**
 * The page's one WebGL context: browsers drop contexts past about sixteen. A stage that is alone shows its canvas;
 * with several, each gets a copy of its picture.
 */
export class PageRenderer {
  readonly three: WebGLRenderer;
  readonly #copies = new Map<RenderSurface, CanvasRenderingContext2D | null>();
  readonly #kept = new Set<object>();
  #environment: Texture | null = null;

  constructor(canvas: HTMLCanvasElement, context: WebGL2RenderingContext) {
    this.three = new WebGLRenderer({ canvas, context });
    this.three.shadowMap.enabled = true;
    this.three.shadowMap.type = PCFShadowMap;
    this.three.toneMapping = NeutralToneMapping;
    this.three.info.autoReset = false;
    // three has reinitialized by the time this listener runs, but the compiled shaders and the pictures are gone.
    canvas.addEventListener('webglcontextrestored', () => {
      this.#kept.clear();
      for (const surface of this.#copies.keys()) surface.repaint();
    });
  }

  get environment(): Texture {
    return (this.#environment ??= createEnvironment());
  }

  get lost(): boolean {
    return this.three.getContext().isContextLost();
  }

  attach(surface: RenderSurface): void {
    const alone = this.#copies.size === 1 ? [...this.#copies.keys()] : [];
    this.#copies.set(surface, null);
    for (const other of alone) other.repaint();
  }

  detach(surface: RenderSurface): void {
    this.#copies.delete(surface);
    if (this.#copies.size) return;
    this.three.domElement.remove();
    this.three.setSize(1, 1, false);
    this.three.renderLists.dispose();
  }

  /**
   * Runs `paint` with the viewport set to a picture of this many device pixels, and shows the result on `surface`.
   * @returns The canvas that has the picture. The WebGL canvas keeps it only until this task ends.
   */
  present(surface: RenderSurface, width: number, height: number, paint: () => void): HTMLCanvasElement {
    const { three } = this;
    const canvas = three.domElement;
    const alone = this.#copies.size === 1;
    // Resizing is slow, so a shared canvas only grows, and each picture takes its top left corner.
    const needed = alone ? [width, height] : [Math.max(width, canvas.width), Math.max(height, canvas.height)];
    if (canvas.width !== needed[0] || canvas.height !== needed[1]) three.setSize(needed[0], needed[1], false);
    three.setViewport(0, canvas.height - height, width, height);
    three.setScissor(0, canvas.height - height, width, height);
    three.setScissorTest(!alone);
    paint();
    this.#keepShaders();
    const shown = alone ? canvas : this.#copy(surface, width, height);
    if (!alone) canvas.remove();
    surface.show(shown);
    return shown;
  }

  /** Keeps compiled programs alive. three frees one with its last material, and recompiling it would stall a frame. */
  #keepShaders(): void {
    for (const program of this.three.info.programs ?? []) {
      if (this.#kept.has(program) || this.#kept.size >= MAX_KEPT_SHADERS) continue;
      this.#kept.add(program);
      program.usedTimes++;
    }
  }

  #copy(surface: RenderSurface, width: number, height: number): HTMLCanvasElement {
    const copy = this.#copies.get(surface) ?? document.createElement('canvas').getContext('2d');
    if (!copy) return this.three.domElement;
    this.#copies.set(surface, copy);
    const { canvas } = copy;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    copy.clearRect(0, 0, width, height);
    copy.drawImage(this.three.domElement, 0, 0, width, height, 0, 0, width, height);
    return canvas;
  }
}

let shared: PageRenderer | null = null;

/** Made on first use and kept, with its compiled shaders, for the life of the page. Null without WebGL 2. */
export function pageRenderer(): PageRenderer | null {
  if (shared) return shared;
  const canvas = document.createElement('canvas');
  const context = canvas.getContext('webgl2', { alpha: true, antialias: true, powerPreference: 'high-performance' });
  return (shared = context && new PageRenderer(canvas, context));
}

gpu.renderer = () => pageRenderer()?.three ?? null;
