import { inverse, rotate } from '../../math/rotation.js';
import { add, addScaled, cross, normalized, subtract, UP, type Vec3, type Vector } from '../../math/vector.js';
import type { SceneNode } from '../../scene/transform/scene-node.js';
import type { Curve } from './curve.js';

/** The metres over which a bend is measured by default, and within which a follower looks for its place. */
const SPAN = 8;
const REACH = 20;

/** The level direction to the right of a direction of travel. */
export function rightOf(direction: Vector): Vec3 {
  return normalized(cross(direction, UP));
}

/** A path's curve where its element is now. Distances are metres from its start, and points are in the world. */
export class Route {
  /** Already scaled, so that only the node's position and rotation are left to apply. */
  readonly curve: Curve;
  readonly #node: SceneNode;

  constructor(curve: Curve, node: SceneNode) {
    this.curve = curve;
    this.#node = node;
  }

  get length(): number {
    return this.curve.length;
  }

  get closed(): boolean {
    return this.curve.closed;
  }

  /** @param offset - Metres to the right. */
  positionAt(metres: number, offset = 0): Vec3 {
    const middle = this.curve.positionAt(metres);
    return this.toWorld(offset ? addScaled(middle, rightOf(this.curve.directionAt(metres)), offset) : middle);
  }

  directionAt(metres: number): Vec3 {
    return rotate(this.curve.directionAt(metres), this.#node.world.rotation);
  }

  /** One over the radius of the bend, positive to the right. */
  curvatureAt(metres: number, span = SPAN): number {
    return this.curve.curvatureAt(metres, span);
  }

  /** The nearest place to a point: on the whole route, or within `reach` metres of `near`. */
  distanceOf(point: Vector, near?: number, reach = REACH): number {
    const { position, rotation } = this.#node.world;
    return this.curve.distanceOf(rotate(subtract(point, position), inverse(rotation)), near, Math.abs(reach));
  }

  /** The metres from one distance on to another, negative if it is behind. On a closed route it goes the short way. */
  between(from: number, to: number): number {
    return to - from - (this.closed ? this.length * Math.round((to - from) / this.length) : 0);
  }

  /** Converts a point of the curve. */
  toWorld(point: Vector): Vec3 {
    const { position, rotation } = this.#node.world;
    return add(rotate(point, rotation), position);
  }
}
