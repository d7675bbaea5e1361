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
  readonly #cast = new Set<WarmUpTarget>();
  readonly #onStage = new Set<WarmUpTarget>();
  #frames: number;
  #newestShader: unknown;

  constructor(runtime: Runtime) {
    this.#view = runtime.system(View);
    this.#frames = this.#view.frames;
  }

  add(target: WarmUpTarget): void {
    this.#cast.add(target);
    this.#call(target);
  }

  delete(target: WarmUpTarget): void {
    this.#cast.delete(target);
    this.#onStage.delete(target);
  }

  /** Runs after `View.draw`. */
  draw(): void {
    const { frames, renderer } = this.#view;
    if (frames === this.#frames) return;
    const newest = renderer?.three.info.programs?.at(-1);
    const allRehearsed = this.#onStage.size === this.#cast.size;
    for (const target of this.#onStage) target.setWarmingUp(false);
    this.#onStage.clear();
    // A change of lights or fog needs new shaders for everything. A new program for a visible object signals that.
    if (newest !== this.#newestShader && !allRehearsed) for (const target of this.#cast) this.#call(target);
    this.#frames = frames;
    this.#newestShader = newest;
  }

  #call(target: WarmUpTarget): void {
    target.setWarmingUp(true);
    this.#onStage.add(target);
    this.#frames = this.#view.frames;
    this.#view.stale = true;
  }
}
