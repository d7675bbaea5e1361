import { attribute } from '../core/attributes/attribute.js';
import { boolean, number } from '../core/attributes/parsers.js';
import { NO_TURN } from '../math/rotation.js';
import { vec3 } from '../math/vector.js';
import { BodyLink } from '../physics/bodies/body-link.js';
import { PLAIN_BODY, type BodyPlan } from '../physics/bodies/body.js';
import { PlaneElement } from './plane-element.js';

/** Metres of solid under the surface. */
const THICKNESS = 1;
const NARROWEST = 0.001;

/**
 * A drawn, solid floor, and the 2D plane of a top-down game: 2D (x, y) is 3D (x, ·, y). Its position is its surface.
 *
 * @tag ground-plane
 * @fires collision-start - Something began to touch it.
 * @fires collision-end - They parted.
 */
export class GroundPlane extends PlaneElement {
  /** 0 is ice and 1 is rubber. */
  @attribute(number({ min: 0 })) accessor friction = 0.5;

  /** Things fall through it. */
  @attribute(boolean()) accessor noCollide = false;

  readonly #link = new BodyLink(this, { passive: true, plan: () => this.#plan() });

  protected get kind(): 'ground' {
    return 'ground';
  }

  protected override placed(): void {
    super.placed();
    this.#link.placed();
  }

  protected override edited(): void {
    super.edited();
    this.#link.changed();
  }

  protected override left(): void {
    super.left();
    this.#link.changed();
  }

  protected override released(): void {
    super.released();
    this.#link.released();
  }

  #plan(): BodyPlan {
    const { scale } = this.node.world;
    const side = (metres: number): number => Math.max(Math.abs(metres), NARROWEST);
    const size = vec3(side(this.size.x * scale.x), THICKNESS, side(this.size.y * scale.z));
    const slab = { type: 'box', position: vec3(0, -THICKNESS / 2, 0), rotation: NO_TURN, size, model: null } as const;
    return { ...PLAIN_BODY, friction: this.friction, layers: ['default'], solids: this.noCollide ? [] : [slab] };
  }
}
