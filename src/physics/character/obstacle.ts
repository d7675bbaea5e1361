import { NO_ROTATION, combine, inverse, rotate, type Rotation } from '../../math/rotation.js';
import { nearestOnBox } from '../../math/segment-box.js';
import { ZERO, add, addScaled, scaled, subtract, vec3, type Vector } from '../../math/vector.js';
import { bySerial, type Body, type BodyDesc, type BodyHandles } from '../bodies/body.js';
import type { ColliderShape } from '../colliders/collider-shape.js';
import { castDown, nearestToSegment } from '../rapier/collider-queries.js';
import { groupsCollide } from '../rapier/collision-groups.js';
import type { Collider, PhysicsWorld } from '../rapier/world.js';

/** Metres of overlap that are ignored: rounding error for the shapes computed here, and Rapier's error for the rest. */
const TOLERANCE = { exact: 1e-6, searched: 5e-4 };

/** An upright capsule: all points within `radius` of a segment that extends `half` above and below its centre. */
export interface Capsule {
  readonly radius: number;
  readonly half: number;
}

/** The point of an obstacle that is nearest to a capsule. */
export interface ObstacleContact {
  readonly obstacle: Obstacle;
  /** Metres between them; negative when they overlap. */
  readonly gap: number;
  /** The point is on the obstacle, and the normal points out of it. */
  readonly point: Vector;
  readonly normal: Vector;
}

/** A box inflated by `radius`. With sides of 0, it also represents a ball or a capsule. */
interface RoundBox {
  readonly centre: Vector;
  readonly rotation: Rotation;
  readonly inverseRotation: Rotation;
  readonly half: Vector;
  readonly radius: number;
}

function roundBoxOf({ element }: Body, { kind }: BodyDesc, shape: ColliderShape): RoundBox | null {
  const { type, size } = shape;
  if (type !== 'box' && type !== 'ball' && type !== 'capsule') return null;
  const { world } = element.sceneNode;
  const bodyRotation = kind === 'character' ? NO_ROTATION : world.rotation;
  const rotation = combine(bodyRotation, shape.rotation);
  const radius = type === 'box' ? 0 : size.x / 2;
  const half = type === 'box' ? scaled(size, 0.5) : type === 'ball' ? ZERO : vec3(0, size.y / 2 - radius, 0);
  return {
    centre: add(world.position, rotate(shape.position, bodyRotation)),
    rotation,
    inverseRotation: inverse(rotation),
    half,
    radius,
  };
}

/**
 * One collider near a character, for one step. Distances to boxes, balls and capsules are computed here in 64 bits.
 * Other shapes use Rapier's 32-bit search, whose limits `nearestToSegment` describes.
 */
export class Obstacle {
  readonly body: Body;
  readonly kind: BodyDesc['kind'];
  readonly shape: ColliderShape;
  readonly tolerance: number;
  /** Metres of existing overlap that the character does not have to resolve. */
  ignoredOverlap = 0;
  readonly #world: PhysicsWorld;
  readonly #handle: number;
  readonly #box: RoundBox | null;

  constructor(world: PhysicsWorld, body: Body, { desc, colliders }: BodyHandles, collider: Collider) {
    this.body = body;
    this.kind = desc.kind;
    this.shape = desc.shapes[colliders.indexOf(collider.handle)];
    this.#world = world;
    this.#handle = collider.handle;
    this.#box = roundBoxOf(body, desc, this.shape);
    this.tolerance = this.#box ? TOLERANCE.exact : TOLERANCE.searched;
  }

  get #collider(): Collider {
    return this.#world.geometryOf(this.#handle);
  }

  /** If a shape is not convex, its nearest point says nothing about the rest of it. */
  get convex(): boolean {
    return this.shape.type !== 'mesh' && this.shape.type !== 'convex-parts';
  }

  /** Returns null if the gap is more than `within`. */
  contactWith(position: Vector, { radius, half }: Capsule, within: number): ObstacleContact | null {
    const box = this.#box;
    if (!box) {
      const found = nearestToSegment(this.#world, this.#collider, position, half, radius + within);
      return found && { obstacle: this, gap: found.distance - radius, point: found.point1, normal: found.normal1 };
    }
    const [centre, arm] = [subtract(position, box.centre), vec3(0, half, 0)];
    const found = nearestOnBox(
      rotate(centre, box.inverseRotation, centre),
      rotate(arm, box.inverseRotation, arm),
      box.half,
    );
    const gap = found.distance - box.radius - radius;
    if (gap > within) return null;
    const { point, normal } = found;
    add(rotate(addScaled(point, normal, box.radius, point), box.rotation, point), box.centre, point);
    return { obstacle: this, gap, point, normal: rotate(normal, box.rotation, normal) };
  }

  /** The height of the surface under `origin`, if it is within `depth` and its normal's y is at least `minNormalY`. */
  surfaceUnder(origin: Vector, depth: number, minNormalY: number): number | null {
    const hit = castDown(this.#world, this.#collider, origin, depth);
    return hit && hit.timeOfImpact > 0 && hit.normal.y >= minNormalY ? origin.y - hit.timeOfImpact : null;
  }
}

/** The colliders that can block a character within a box around it, in the order that their bodies were added. */
export function obstaclesNear(
  world: PhysicsWorld,
  character: Body,
  { colliders }: BodyHandles,
  halfExtents: Vector,
): Obstacle[] {
  const near = world.collidersNear(character.element.sceneNode.world.position, halfExtents);
  const own = world.colliderOf(colliders[0]).collisionGroups();
  const obstacles: Obstacle[] = [];
  for (const collider of near.sort((a, b) => a.handle - b.handle)) {
    const body = world.bodyOf(collider.handle);
    if (!body?.handles || body === character || body.handles.desc.sensor) continue;
    if (groupsCollide(own, world.geometryOf(collider.handle).collisionGroups()))
      obstacles.push(new Obstacle(world, body, body.handles, collider));
  }
  return obstacles.sort((a, b) => bySerial(a.body, b.body));
}
