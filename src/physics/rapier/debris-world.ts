import type { ColliderDesc, EventQueue, RigidBody, World } from '@dimforge/rapier3d-compat';
import { sameData } from '../../core/snapshots/same-data.js';
import { copyPose, type Pose } from '../../math/pose.js';
import { add, copy, distance, equal, length, type Vector } from '../../math/vector.js';
import type { Body, BodyDesc } from '../bodies/body.js';
import { reachOf } from '../colliders/collider-shape.js';
import type { PhysicsSystem } from '../physics-system.js';
import { internals, type Rapier } from './engine.js';
import type { Level } from './level/level.js';
import { resetCcdCache } from './workarounds/ccd-cache.js';
import { tryCreateCollider } from './workarounds/degenerate-hulls.js';

/** Parts are in the second collision group, and collide only with the first, which is the level. */
const PART_GROUPS = 0x0002_0001;
const LEVEL_GROUPS = 0x0001_0002;
/** Fixed bodies within this many metres of a break are mirrored. */
const MIRROR_RADIUS = 40;
const PART = { friction: 0.9, bounce: 0.25, drag: 1.1, spinDrag: 1.5 };

/** A part collides with nothing that moves, so it needs fewer iterations than the game's four. */
const SOLVER_ITERATIONS = 2;

/** Receives the point where a part hit the level, the element that it hit, and its change in speed. */
export type HitListener = (point: Vector, other: Body['element'], speed: number) => void;

interface Mirror {
  readonly rigid: RigidBody;
  readonly desc: BodyDesc;
  readonly pose: Pose;
}

/** One piece of debris. Unlike a Rapier body, it is safe to use after `remove`. */
export class DebrisBody {
  #rigid: RigidBody | null;
  readonly #remove: (rigid: RigidBody) => void;

  constructor(rigid: RigidBody, remove: (rigid: RigidBody) => void) {
    this.#remove = remove;
    this.#rigid = rigid;
  }

  get asleep(): boolean {
    return this.#rigid?.isSleeping() ?? true;
  }

  /** Null once it is removed. */
  get velocity(): Vector | null {
    return this.#rigid?.linvel() ?? null;
  }

  read(out: Pose): void {
    this.#rigid?.translation(out.position);
    this.#rigid?.rotation(out.rotation);
  }

  push(velocity: Vector): void {
    this.#rigid?.setLinvel(add(this.#rigid.linvel(), velocity), true);
  }

  remove(): void {
    if (this.#rigid) this.#remove(this.#rigid);
    this.#rigid = null;
  }
}

function radiusOf({ shapes }: BodyDesc): number {
  return Math.max(0, ...shapes.map((shape) => length(shape.position) + reachOf(shape)));
}

function isLevel({ handles, owner }: Body): boolean {
  return handles?.desc.kind === 'fixed' && !handles.desc.sensor && !owner.breakable;
}

/** A second Rapier world, for cosmetic debris. It mirrors the game's fixed bodies and never affects the simulation. */
export class DebrisWorld {
  readonly #rapier: Rapier;
  readonly #physics: PhysicsSystem;
  readonly #world: World;
  readonly #level: Level;
  readonly #mirrors = new Map<Body, Mirror>();
  readonly #breakPoints: Vector[] = [];
  /** The parts that have a hit listener, by collider handle. */
  readonly #listeners = new Map<number, { part: DebrisBody; onHit: HitListener }>();
  readonly #events: EventQueue;
  #levelVersion = -1;

  constructor(rapier: Rapier, physics: PhysicsSystem, gravity: Vector) {
    this.#rapier = rapier;
    this.#physics = physics;
    this.#world = new rapier.World(copy(gravity));
    this.#world.numSolverIterations = SOLVER_ITERATIONS;
    const { Level, LevelIndex } = internals.loaded;
    this.#level = new Level(rapier, this.#world, new LevelIndex(null));
    this.#events = new rapier.EventQueue(true);
  }

  /** Returns null if the points enclose no volume. `spin` is in radians per second. */
  add(
    points: Float32Array,
    { position, rotation }: Pose,
    velocity: Vector,
    spin: Vector,
    onHit?: HitListener,
  ): DebrisBody | null {
    const { ActiveEvents, RigidBodyDesc, ColliderDesc } = this.#rapier;
    const moving = RigidBodyDesc.dynamic().setLinvel(velocity.x, velocity.y, velocity.z).setAngvel(spin);
    moving
      .setTranslation(position.x, position.y, position.z)
      .setRotation(rotation)
      .setLinearDamping(PART.drag)
      .setAngularDamping(PART.spinDrag);
    const rigid = this.#world.createRigidBody(moving);
    const part = new DebrisBody(rigid, this.#remove);
    const collider = tryCreateCollider(() => {
      const hull = ColliderDesc.convexHull(points)
        ?.setFriction(PART.friction)
        .setRestitution(PART.bounce)
        .setCollisionGroups(PART_GROUPS);
      const events = onHit ? ActiveEvents.COLLISION_EVENTS : ActiveEvents.NONE;
      return hull ? this.#world.createCollider(hull.setActiveEvents(events), rigid) : null;
    });
    if (collider) this.#level.addHull(collider, rigid, PART_GROUPS);
    if (collider && onHit) this.#listeners.set(collider.handle, { part, onHit });
    if (collider && collider.volume() > 0) return this.#mirrorAround(position, part);
    part.remove();
    return null;
  }

  step(dt: number, gravity: Vector): void {
    if (this.#levelVersion !== this.#physics.levelVersion) this.#mirror();
    if (!equal(gravity, this.#world.gravity)) this.#world.gravity = copy(gravity);
    const before = new Map<number, Vector>();
    for (const [handle, { part }] of this.#listeners) {
      if (part.velocity) before.set(handle, part.velocity);
      else this.#listeners.delete(handle);
    }
    this.#level.prepare(dt);
    this.#level.step(dt, this.#events);
    const starts: [number, number][] = [];
    this.#events.drainCollisionEvents((a, b, started) => started && starts.push(before.has(a) ? [a, b] : [b, a]));
    // Read all hits before calling any listener, since a listener may remove the debris.
    const hits = starts.map(([own, level]) => this.#hitOf(own, level, before.get(own)));
    for (const notify of hits) notify?.();
  }

  free(): void {
    this.#events.free();
    this.#world.free();
  }

  readonly #remove = (rigid: RigidBody): void => {
    const colliders = Array.from({ length: rigid.numColliders() }, (_, i) => rigid.collider(i).handle);
    for (const handle of colliders) this.#level.remove(handle);
    this.#world.removeRigidBody(rigid);
  };

  #hitOf(own: number, level: number, before: Vector | undefined): (() => void) | undefined {
    const listener = this.#listeners.get(own);
    const after = listener?.part.velocity;
    if (!listener || !after || !before) return undefined;
    const other = this.#world.getCollider(this.#level.wholeOf(level) ?? level).parent()?.userData as Body;
    const point = this.#world.getCollider(own).translation();
    return () => listener.onHit(point, other.element, distance(after, before));
  }

  #mirrorAround(position: Vector, part: DebrisBody): DebrisBody {
    if (this.#breakPoints.some((point) => distance(point, position) < MIRROR_RADIUS / 4)) return part;
    this.#breakPoints.push(copy(position));
    this.#levelVersion = -1;
    return part;
  }

  #mirror(): void {
    this.#levelVersion = this.#physics.levelVersion;
    resetCcdCache(this.#rapier, this.#world);
    for (const [body, { rigid, desc, pose }] of this.#mirrors) {
      if (body.handles?.desc === desc && sameData(pose, body.element.sceneNode.world)) continue;
      this.#remove(rigid);
      this.#mirrors.delete(body);
    }
    for (const body of this.#physics.bodies) {
      if (!body.handles || !isLevel(body) || this.#mirrors.has(body)) continue;
      const { desc } = body.handles;
      const pose = copyPose(body.element.sceneNode.world);
      const { x, y, z } = pose.position;
      if (!this.#breakPoints.some((point) => distance(point, pose.position) < MIRROR_RADIUS + radiusOf(desc))) continue;
      const rigid = this.#world.createRigidBody(
        this.#rapier.RigidBodyDesc.fixed().setTranslation(x, y, z).setRotation(pose.rotation),
      );
      const configure = (collider: ColliderDesc): ColliderDesc =>
        collider.setFriction(desc.friction).setCollisionGroups(LEVEL_GROUPS);
      for (const shape of desc.shapes)
        this.#level.add(rigid, shape, { kind: 'fixed', groups: LEVEL_GROUPS, configure });
      rigid.userData = body;
      this.#mirrors.set(body, { rigid, desc, pose });
    }
  }
}
