import { LazyPart } from '../../core/loading/lazy-part.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import type { System } from '../../core/runtime/system.js';
import { View } from '../renderer/view.js';
import type { Compositor } from './compositor.js';
import type { StageEffects } from './stage-effects.js';

export const compositing = new LazyPart('the code for <stage-effects>', () => import('./compositor.js'));

/** Applies the newest `<stage-effects>` to the view. */
export class PostProcessing implements System {
  static readonly id = 'finishes';
  readonly #view: View;
  readonly #elements = new Set<StageEffects>();
  #compositor: Compositor | null = null;

  constructor(runtime: Runtime) {
    this.#view = runtime.system(View);
  }

  set(element: StageEffects): void {
    this.#elements.add(element);
    this.#apply();
  }

  delete(element: StageEffects): void {
    this.#elements.delete(element);
    this.#apply();
  }

  dispose(): void {
    this.#compositor?.dispose();
    this.#compositor = null;
  }

  readonly #apply = (): void => {
    const view = this.#view;
    const effects = [...this.#elements].at(-1);
    const part = effects ? view.want(compositing, this.#apply) : null;
    if (!effects) this.dispose();
    else if (part) (this.#compositor ??= new part.Compositor(view, effects)).effects = effects;
    view.postProcessor = part && this.#compositor;
    view.exposure = effects?.exposure ?? 1;
    view.stale = true;
  };
}
