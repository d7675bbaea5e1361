import { PlaneElement } from './plane-element.js';

/**
 * A drawn wall that is not solid, and the 2D plane of a side view: 2D (x, y) is 3D (x, −y, ·).
 *
 * @tag backdrop-plane
 */
export class BackdropPlane extends PlaneElement {
  protected get kind(): 'backdrop' {
    return 'backdrop';
  }
}
