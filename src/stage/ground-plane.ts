import { attribute } from '../core/attributes/attribute.js';
import { boolean, number } from '../core/attributes/parsers.js';
import { NO_ROTATION } from '../math/rotation.js';
import { vec3 } from '../math/vector.js';
import { BodyLink } from '../physics/bodies/body-link.js';
import { DEFAULT_BODY_DESC, type BodyDesc } from '../physics/bodies/body.js';
import { PlaneElement } from './plane-element.js';

/** The collider's depth below the surface, in metres. */
const THICKNESS = 1;
const MIN_SIDE = 0.001;

/**
 * A drawn, solid floor, and the 2D plane of a top-down game: 2D (x, y) is 3D (x, ·, y). Its position is its surface.
 *
 * @tag ground-plane
 * @fires collision-start - Something began to touch it.
 * @fires collision-end - Something stopped touching it.
 */
export class GroundPlane extends PlaneElement {
  /** 0 is ice and 1 is rubber. */
  @attribute(number({ min: 0 })) accessor friction = 0.5;

  /** Removes its collider, so things fall through it. */
  @attribute(boolean()) accessor noCollide = false;

  readonly #link = new BodyLink(this, { passive: true, desc: () => this.#desc() });

  protected get kind(): 'ground' {
    return 'ground';
  }

  protected override onAttach(): void {
    super.onAttach();
    this.#link.onAttach();
  }

  protected override onEdit(): void {
    super.onEdit();
    this.#link.changed();
  }

  protected override onDisable(): void {
    super.onDisable();
    this.#link.changed();
  }

  protected override onDetach(): void {
    super.onDetach();
    this.#link.onDetach();
  }

  #desc(): BodyDesc {
    const { scale } = this.sceneNode.world;
    const side = (metres: number): number => Math.max(Math.abs(metres), MIN_SIDE);
    const size = vec3(side(this.size.x * scale.x), THICKNESS, side(this.size.y * scale.z));
    const slab = {
      type: 'box',
      position: vec3(0, -THICKNESS / 2, 0),
      rotation: NO_ROTATION,
      size,
      model: null,
    } as const;
    return { ...DEFAULT_BODY_DESC, friction: this.friction, layers: ['default'], shapes: this.noCollide ? [] : [slab] };
  }
}
