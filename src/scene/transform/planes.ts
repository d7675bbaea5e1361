import { DocumentOrderSet } from '../../core/elements/tree.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import { ORIGIN, toLocal, toWorld, type Pose } from '../../math/pose.js';
import { aboutAxis, combine, inverse, rotate, type Quat, type Rotation } from '../../math/rotation.js';
import { atan2 } from '../../math/trig.js';
import {
  FORWARD,
  RIGHT,
  UP,
  addScaled,
  dot,
  frozenPoint,
  subtract,
  vec3,
  type Point,
  type Vec3,
  type Vector,
} from '../../math/vector.js';

/** A ray that hits a plane more than this many metres away counts as parallel to it. */
const FARTHEST_CROSSING = 1e7;

/** The mapping between a plane's 2D space (x right, y down, angles clockwise, as in Canvas 2D) and the world. */
export class Plane {
  /** A ground is seen from above, and a backdrop from the front. */
  readonly kind: 'ground' | 'backdrop';
  readonly frame: Pose;

  constructor(kind: Plane['kind'], frame: Pose) {
    this.kind = kind;
    this.frame = frame;
  }

  /** In the world, toward the viewer. */
  get normal(): Vec3 {
    return rotate(this.kind === 'ground' ? UP : FORWARD, this.frame.rotation);
  }

  pointOf(world: Vector): Point {
    return this.#flatten(toLocal(this.frame, world));
  }

  /** How far a point is in front of the plane, in the plane's units. */
  heightOf(world: Vector): number {
    return toLocal(this.frame, world)[this.kind === 'ground' ? 'y' : 'z'];
  }

  worldOf({ x, y }: Point, height = 0): Vec3 {
    return toWorld(this.frame, this.kind === 'ground' ? vec3(x, height, y) : vec3(x, -y, height));
  }

  /**
   * Where a ray intersects the plane, in the world.
   * @param bothWays - Also test behind the origin, as an orthographic view needs.
   */
  crossing(origin: Vector, direction: Vector, bothWays = false): Vec3 | null {
    const { normal } = this;
    const along = dot(subtract(this.frame.position, origin), normal) / dot(direction, normal);
    return Math.abs(along) < FARTHEST_CROSSING && (bothWays || along >= 0) ? addScaled(origin, direction, along) : null;
  }

  /** Degrees from the plane's +x to the +X of something with this rotation. */
  angleOf(rotation: Rotation): number {
    const { x, y } = this.#flatten(rotate(rotate(RIGHT, rotation), inverse(this.frame.rotation)));
    return atan2(y, x);
  }

  /** `rotation`, rotated about the plane's normal until its angle is `angle`. */
  turnedTo(rotation: Rotation, angle: number): Quat {
    return combine(aboutAxis(this.normal, this.angleOf(rotation) - angle), rotation);
  }

  #flatten({ x, y, z }: Vector): Point {
    return frozenPoint(x, this.kind === 'ground' ? z : -y);
  }
}

/** The plane of a stage that declares none. */
export const DEFAULT_PLANE = new Plane('ground', ORIGIN);

/** A stage's planes. */
export class Planes {
  static readonly id = 'planes';
  readonly listed: DocumentOrderSet<{ readonly element: Element; readonly plane: Plane }>;

  constructor(runtime: Runtime) {
    this.listed = new DocumentOrderSet(runtime.stage);
  }

  get first(): Plane {
    return this.listed.all.at(0)?.plane ?? DEFAULT_PLANE;
  }
}
