import type { Runtime } from '../../core/runtime/runtime.js';
import type { System } from '../../core/runtime/system.js';
import { View } from './view.js';

/** An object that is in the scene before it has anything to draw. */
export interface WarmUpTarget {
  /** While `on`, the object is visible but draws nothing. */
  setWarmingUp(on: boolean): void;
}

/**
 * Compiles shaders before an effect first needs them, by drawing its objects empty. Unlike three's `compile`, this also
 * covers the shadow passes.
 */
export class ShaderWarmUp implements System {
  static readonly id = 'rehearsal';
  readonly #view: View;
  readonly #targets = new Set<WarmUpTarget>();
  readonly #warming = new Set<WarmUpTarget>();
  #frames: number;
  #newestShader: unknown;

  constructor(runtime: Runtime) {
    this.#view = runtime.system(View);
    this.#frames = this.#view.frames;
  }

  add(target: WarmUpTarget): void {
    this.#targets.add(target);
    this.#warmUp(target);
  }

  delete(target: WarmUpTarget): void {
    this.#targets.delete(target);
    this.#warming.delete(target);
  }

  /** Runs after `View.draw`. */
  draw(): void {
    const { frames, renderer } = this.#view;
    if (frames === this.#frames) return;
    const newest = renderer?.three.info.programs?.at(-1);
    const allWarmed = this.#warming.size === this.#targets.size;
    for (const target of this.#warming) target.setWarmingUp(false);
    this.#warming.clear();
    // A change of lights or fog needs new shaders for everything. A new program for a visible object signals that.
    if (newest !== this.#newestShader && !allWarmed) for (const target of this.#targets) this.#warmUp(target);
    this.#frames = frames;
    this.#newestShader = newest;
  }

  #warmUp(target: WarmUpTarget): void {
    target.setWarmingUp(true);
    this.#warming.add(target);
    this.#frames = this.#view.frames;
    this.#view.stale = true;
  }
}
