import type { FittedModel } from '../../assets/geometry/model-fit.js';
import type { ModelLight } from '../../assets/gltf/gltf-lights.js';
import { formatValue } from '../../core/diagnostics/problems.js';
import { addScaled } from '../../math/vector.js';
import { MAX_LIGHTS } from '../../render/lights/light-budget.js';

/**
 * Adds a file's lights to the stage, as `<stage-light>` elements in a closed shadow root that the page cannot reach.
 */
export class FileLights {
  readonly #host: Element;
  #root: ShadowRoot | null = null;
  readonly #elements: Element[] = [];

  constructor(host: Element) {
    this.#host = host;
  }

  show(lights: readonly ModelLight[] = [], fittedModel: FittedModel | null, strength: number): void {
    const elements = this.#elements;
    // Keep one light more than the limit, so that it reports the problem.
    lights = lights.slice(0, MAX_LIGHTS + 1);
    for (const spare of elements.splice(fittedModel && strength ? lights.length : 0)) spare.remove();
    if (!fittedModel || !strength) return;
    const scale = fittedModel.stretch.x;
    lights.forEach((light, i) => {
      const element = (elements[i] ??= this.#addLight());
      const fitted = {
        ...light,
        position: addScaled(fittedModel.shift, light.position, scale),
        range: light.range * scale,
        // Scale the intensity with the square of the distance, so that `fit` does not change the lighting.
        intensity: light.intensity * strength * (light.type === 'sun' ? 1 : scale * scale),
      };
      for (const [name, value] of Object.entries(fitted)) {
        if (value === null) element.removeAttribute(name);
        else if (element.getAttribute(name) !== formatValue(value)) element.setAttribute(name, formatValue(value));
      }
    });
  }

  #addLight(): Element {
    if (!this.#root) {
      this.#root = this.#host.attachShadow({ mode: 'closed' });
      this.#root.append(document.createElement('slot'));
    }
    return this.#root.appendChild(document.createElement('stage-light'));
  }
}
