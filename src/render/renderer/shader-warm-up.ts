import type { Runtime } from '../../core/runtime/runtime.js';
import type { System } from '../../core/runtime/system.js';
import { View } from './view.js';

/** Something that is in the scene before it has anything to show. */
export interface Understudy {
  /** While on, it is visible, though it draws nothing. */
  rehearse(on: boolean): void;
}

/**
 * Has shaders compiled ahead of the bang that needs them, by drawing their objects empty. That covers the shadow
 * passes too, which three's `compile` does not.
 */
export class Rehearsal implements System {
  static readonly id = 'rehearsal';
  readonly #view: View;
  readonly #cast = new Set<Understudy>();
  readonly #onStage = new Set<Understudy>();
  #frames: number;
  #newestShader: unknown;

  constructor(runtime: Runtime) {
    this.#view = runtime.system(View);
    this.#frames = this.#view.frames;
  }

  add(understudy: Understudy): void {
    this.#cast.add(understudy);
    this.#call(understudy);
  }

  delete(understudy: Understudy): void {
    this.#cast.delete(understudy);
    this.#onStage.delete(understudy);
  }

  /** Runs after the view's. */
  draw(): void {
    const { frames, renderer } = this.#view;
    if (frames === this.#frames) return;
    const newest = renderer?.three.info.programs?.at(-1);
    const allRehearsed = this.#onStage.size === this.#cast.size;
    for (const understudy of this.#onStage) understudy.rehearse(false);
    this.#onStage.clear();
    // A change of lights or fog needs new shaders for everything, and shows as new ones for what is seen.
    if (newest !== this.#newestShader && !allRehearsed) for (const understudy of this.#cast) this.#call(understudy);
    this.#frames = frames;
    this.#newestShader = newest;
  }

  #call(understudy: Understudy): void {
    understudy.rehearse(true);
    this.#onStage.add(understudy);
    this.#frames = this.#view.frames;
    this.#view.stale = true;
  }
}
