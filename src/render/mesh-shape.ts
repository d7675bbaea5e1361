import type { BufferGeometry } from 'three';
import { isUsableGeometry } from '../assets/shapes/shapes.js';
import type { ShapeHost } from '../scene/shapes/shape-controller.js';
import { MeshElement } from './mesh-element.js';

/**
 * A shape that is drawn and not simulated. Inside a body, it is drawn in place of the body's own shape and gives it a
 * collider.
 *
 * @tag mesh-shape
 */
export class MeshShape extends MeshElement implements ShapeHost {
  #geometry: BufferGeometry | null = null;

  /** A three.js geometry to use in place of `shape`. It keeps its own size and origin unless `size` is given. */
  get geometry(): BufferGeometry | null {
    return this.#geometry;
  }

  set geometry(geometry: BufferGeometry | null | undefined) {
    if (geometry && !isUsableGeometry(geometry)) {
      const text =
        'expected a three.js BufferGeometry with three positions or more, all finite, and no index past them (a MeshBuilder gives one by toGeometry()); ignoring it.';
      this.elementRecord.report({ attribute: 'geometry', text });
      return;
    }
    this.#geometry = geometry ?? null;
    this.elementRecord.edit('geometry');
  }

  /** @internal */
  get customGeometry(): BufferGeometry | null {
    return this.#geometry;
  }
}
