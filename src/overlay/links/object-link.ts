import { isUsable } from '../../core/numbers.js';
import { tagOf } from '../../core/problems.js';
import { pose, type Pose } from '../../math/pose.js';
import { RADIANS_PER_DEGREE, wrapAngle } from '../../math/trig.js';
import { distance } from '../../math/vector.js';
import type { Plane } from '../../scene/planes.js';
import type { SceneElement } from '../../scene/scene-element.js';
import type { LinkOptions, LinkedObject } from './link-options.js';

/** Less than this many metres or degrees is rounding, and must not wake a body or draw a frame. */
const SAME = 1e-7;

const drawn = pose();

/** Keeps one element and one object of a 2D engine in the same place. */
export class ObjectLink {
  readonly element: SceneElement;
  readonly object: LinkedObject;
  readonly from: LinkOptions['from'];
  readonly #scale: number;
  #begun = false;

  constructor(element: SceneElement, object: LinkedObject, { from, pixelsPerMetre }: Required<LinkOptions>) {
    this.element = element;
    this.object = object;
    this.from = from;
    this.#scale = pixelsPerMetre;
  }

  /** The side that is written to. */
  get follower(): object {
    return this.from === '2d' ? this.element : this.object;
  }

  /** One side has gone for good. PixiJS marks what it has destroyed, and throws when that is touched. */
  get over(): boolean {
    return (this.#begun && !this.element.isConnected) || (this.object as { destroyed?: unknown }).destroyed === true;
  }

  /** Puts the element where the object is. Tells what is wrong, if it cannot. */
  pull(plane: Plane): string | undefined {
    const { x, y, rotation } = this.object;
    if (!isUsable(x) || !isUsable(y) || !isUsable(rotation ?? 0)) {
      return `the x, y and rotation that ${tagOf(this.element)} follows must be numbers; it stays where it is until they are`;
    }
    const { node } = this.element;
    const { world } = node;
    const position = plane.worldOf({ x: x / this.#scale, y: y / this.#scale }, plane.heightOf(world.position));
    const angle = typeof rotation === 'number' ? rotation / RADIANS_PER_DEGREE : null;
    const turned = angle !== null && Math.abs(wrapAngle(angle - plane.angleOf(world.rotation))) > SAME;
    if (turned || distance(position, world.position) > SAME) {
      // Its first move is to where it belongs, and shoves nothing on the way.
      node.setWorld(
        position,
        turned ? plane.turnedTo(world.rotation, angle) : world.rotation,
        this.#begun ? 'written' : 'placed',
      );
      // The 2D engine draws the object where it is now, so the element must not be drawn on its way there.
      node.gliding = false;
    }
    this.#begun = true;
    return undefined;
  }

  /** Puts the object where the element is drawn. */
  push(plane: Plane, alpha: number): undefined {
    const { position, rotation }: Pose = this.element.node.drawn(alpha, drawn);
    const { x, y } = plane.pointOf(position);
    const { object } = this;
    object.x = x * this.#scale;
    object.y = y * this.#scale;
    object.rotation = plane.angleOf(rotation) * RADIANS_PER_DEGREE;
    this.#begun = true;
    return undefined;
  }
}
