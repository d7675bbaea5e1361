import type { IUniform } from 'three';
import type { Runtime } from '../../core/runtime/runtime.js';
import { View } from '../../render/renderer/view.js';

let clockCount = 0;

/**
 * Gives shaders the game time, and keeps frames coming while the last picture showed something that changes by itself.
 * So a material that is unused, or whose users are hidden, costs no frame.
 */
export class MaterialClock {
  /** Tells the materials of different stages apart. */
  readonly id = ++clockCount;
  /** three reads a uniform only to draw with a shader that uses it. */
  readonly uniform: IUniform<number>;
  readonly #runtime: Runtime;
  readonly #view: View;
  #time = 0;
  /** The last frames that depended on the game time, and on an object that the page may change at any moment. */
  #timedFrame = -Infinity;
  #pageFrame = -Infinity;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    this.#view = runtime.system(View);
    this.uniform = computedUniform(() => this.read());
  }

  /** The game time, for the picture that is being drawn. */
  read(): number {
    this.#timedFrame = this.#view.frames;
    return this.#time;
  }

  /** Notes that the picture that is being drawn shows a canvas or a three.js material of the page's. */
  readonly notePageObject = (): void => {
    this.#pageFrame = this.#view.frames;
  };

  redraw(): void {
    this.#view.stale = true;
  }

  sync(alpha: number): void {
    const { time, dt } = this.#runtime;
    const drawn = Math.max(0, time - (1 - alpha) * dt);
    const last = this.#view.frames - 1;
    if (this.#pageFrame === last || (this.#timedFrame === last && drawn !== this.#time)) this.redraw();
    this.#time = drawn;
  }
}

/** A uniform whose value is worked out each time that three uploads it. */
export function computedUniform<T>(read: () => T): IUniform<T> {
  return {
    get value() {
      return read();
    },
  };
}
