import type { Collider, ColliderDesc, EventQueue, RigidBody, RigidBodyType, World } from '@dimforge/rapier3d-compat';
import { RADIANS_PER_DEGREE } from '../../math/trig.js';
import { copy, equal, scaled, ZERO, type Vector } from '../../math/vector.js';
import { DEFAULT_BODY_DESC, type Body, type BodyDesc, type BodyHandles } from '../bodies/body.js';
import { CollisionLayers } from '../colliders/layers.js';
import { createCollider, shareMass } from './collider-builder.js';
import type { Rapier } from './engine.js';
import { Level, type LevelState } from './level/level.js';
import { LevelIndex } from './level/level-index.js';
import { QueryMeshes } from './level/query-meshes.js';
import { resetCcdCache } from './workarounds/ccd-cache.js';
import { ColliderSlots, type ColliderSlotsState } from './workarounds/collider-slots.js';
import { zeroLockedAxes } from './workarounds/locked-axes.js';
import { freeWorld } from './workarounds/panics.js';
import { readout, slotOf } from './workarounds/raw-reads.js';
import { wakeOverlapping } from './workarounds/sleeping-overlaps.js';

export type { Collider, RigidBody };

export interface WorldState {
  readonly bytes: Uint8Array;
  readonly layers: readonly string[];
  readonly serial: number;
  readonly unindexed: readonly Body[];
  readonly idleSteps: number;
  readonly colliderSlots: ColliderSlotsState;
  readonly level: LevelState;
}

/** The world rests after this many steps with no awake body and no change, since further steps would do nothing. */
const IDLE_STEPS_TO_REST = 2;

function configurerOf(rapier: Rapier, desc: BodyDesc, groups: number): (collider: ColliderDesc) => ColliderDesc {
  const { ActiveCollisionTypes: Types, ActiveEvents, CoefficientCombineRule } = rapier;
  return (collider) =>
    collider
      .setSensor(desc.sensor)
      .setFriction(desc.friction)
      .setRestitution(desc.bounce)
      // The higher restitution wins, and ice is slippery on any floor, so each attribute works when set on one body.
      .setRestitutionCombineRule(CoefficientCombineRule.Max)
      .setFrictionCombineRule(
        desc.friction < DEFAULT_BODY_DESC.friction ? CoefficientCombineRule.Min : CoefficientCombineRule.Average,
      )
      .setCollisionGroups(groups)
      .setActiveEvents(ActiveEvents.COLLISION_EVENTS)
      .setActiveCollisionTypes(Types.DEFAULT | Types.KINEMATIC_FIXED | Types.KINEMATIC_KINEMATIC);
}

/**
 * A stage's Rapier world. Using a removed body makes Rapier panic and ruins the world, so handles are kept only in
 * `Body.handles`, and only this class creates them.
 */
export class PhysicsWorld {
  readonly rapier: Rapier;
  readonly raw: World;
  /** Bodies added or teleported since the last step, which Rapier's scene queries miss. See unindexed-queries.ts. */
  readonly unindexed = new Set<Body>();
  readonly level: Level;
  readonly #events: EventQueue;
  readonly #colliderSlots: ColliderSlots;
  readonly #layers = new CollisionLayers();
  readonly #byHandle = new Map<number, Body>();
  readonly #byCollider = new Map<number, Body>();
  /** Indexed by slot, since each awake body is looked up in every step. */
  readonly #dynamic: (Body | null)[] = [];
  /** True if a collider was added or removed, or a fixed one moved, since the last step. */
  #ccdCacheStale = false;
  #serial = 0;
  #idleSteps = 0;
  /** False once a restored world has taken over the level's index. */
  #ownsIndex = true;

  /** @param previous - The world that this one replaces, which must then be freed. Its meshes need not be built again. */
  constructor(rapier: Rapier, gravity: Vector, state?: WorldState, previous?: PhysicsWorld | null) {
    this.rapier = rapier;
    this.raw = state ? rapier.World.restoreSnapshot(state.bytes) : new rapier.World(copy(gravity));
    // A snapshot rounds gravity to 32 bits. Keep the page's exact value, so that `setGravity` can detect a change.
    this.raw.gravity = copy(gravity);
    this.#events = new rapier.EventQueue(true);
    this.#colliderSlots = new ColliderSlots(rapier, this.raw, state?.colliderSlots);
    const index = previous?.level.index ?? new LevelIndex(new QueryMeshes(rapier));
    if (previous) previous.#ownsIndex = false;
    this.level = new Level(rapier, this.raw, index, state?.level);
    if (!state) return;
    this.#layers.names = state.layers;
    this.#serial = state.serial;
    this.#idleSteps = state.idleSteps;
    for (const body of state.unindexed) this.unindexed.add(body);
  }

  get bodies(): Iterable<Body> {
    return this.#byHandle.values();
  }

  get gravity(): Vector {
    return this.raw.gravity;
  }

  /** True if a step would change nothing. */
  get resting(): boolean {
    return this.#idleSteps >= IDLE_STEPS_TO_REST;
  }

  /** Call after any change to `raw`, so that a resting world steps again. */
  markChanged(): void {
    this.#idleSteps = 0;
  }

  /** Undefined for a collider that has been removed. */
  bodyOf(collider: number): Body | undefined {
    return this.#byCollider.get(collider) ?? this.#byCollider.get(this.level.wholeOf(collider) ?? NaN);
  }

  rigidOf({ handle }: BodyHandles): RigidBody {
    return this.raw.getRigidBody(handle);
  }

  colliderOf(handle: number): Collider {
    return this.raw.getCollider(handle);
  }

  /**
   * The collider to ask about the shape of `handle`. For a fixed mesh it belongs to another world, has another handle,
   * and is valid until the next call.
   */
  geometryOf(handle: number): Collider {
    const mesh = this.level.fixedMeshOf(handle);
    return (mesh && this.level.index.queryMeshes?.colliderOf(mesh)) ?? this.colliderOf(handle);
  }

  /**
   * The indexed colliders whose bounds intersect a box. It returns a list because a callback could not use the world.
   */
  collidersNear(centre: Vector, halfExtents: Vector): Collider[] {
    const near: Collider[] = [];
    this.raw.collidersWithAabbIntersectingAabb(centre, halfExtents, (collider) => near.push(collider) > 0);
    return near.filter(({ handle }) => this.#byCollider.has(handle));
  }

  /** Registers the handles of a body that already exists in Rapier, as after a restore. */
  adopt(body: Body, { desc, handle, colliders }: BodyHandles): void {
    this.#byHandle.set(handle, body);
    this.#dynamic[slotOf(handle)] = desc.kind === 'dynamic' ? body : null;
    for (const collider of colliders) this.#byCollider.set(collider, body);
  }

  /** Adds a body, or rebuilds an existing one from a new description. */
  build(body: Body, desc: BodyDesc): void {
    this.markChanged();
    this.#ccdCacheStale = true;
    const old = body.handles;
    const type = this.#typeOf(desc);
    const { x, y, z } = body.node.world.position;
    const rigid = old
      ? this.rigidOf(old)
      : this.raw.createRigidBody(
          new this.rapier.RigidBodyDesc(type).setTranslation(x, y, z).setRotation(body.node.world.rotation),
        );
    const extras = old ? this.#leaveLevel(old) : 0;
    for (const handle of old?.colliders ?? []) {
      this.raw.removeCollider(this.colliderOf(handle), true);
      this.#byCollider.delete(handle);
    }
    this.#colliderSlots.reserve(extras + (old?.colliders.length ?? 0));
    if (old) rigid.setBodyType(type, true);
    if (desc.kind === 'dynamic') {
      rigid.setGravityScale(desc.gravityScale, true);
      rigid.setLinearDamping(desc.damping);
      rigid.setAngularDamping(desc.damping);
      rigid.setEnabledTranslations(...desc.moves, true);
      rigid.setEnabledRotations(...desc.turns, true);
      rigid.enableCcd(desc.ccd);
    }
    const groups = this.#layers.groupsOf(body, desc);
    const onFlat = (): void =>
      body.element.elementRecord.report({ text: 'its shape is flat, so it has no hull; colliding as a thin box.' });
    const { kind } = desc;
    const configure = configurerOf(this.rapier, desc, groups);
    const colliders = desc.shapes.map((shape) =>
      desc.sensor || kind === 'character'
        ? createCollider(this.rapier, this.raw, rigid, shape, configure, onFlat)
        : this.level.add(rigid, shape, { kind, groups, configure }, onFlat),
    );
    if (desc.kind === 'dynamic') {
      shareMass(desc.mass, colliders, desc.shapes);
      // Rapier would update the mass only in the next step, after pending impulses have been applied.
      rigid.recomputeMassPropertiesFromColliders();
    }
    body.handles = {
      desc,
      handle: rigid.handle,
      colliders: colliders.map(({ handle }) => handle),
      serial: old?.serial ?? this.#serial++,
    };
    body.velocityChanged = true;
    if (!old) body.move = 'none';
    this.adopt(body, body.handles);
    this.unindexed.add(body);
  }

  remove(body: Body, handles: BodyHandles): void {
    this.markChanged();
    this.#ccdCacheStale = true;
    const extras = this.#leaveLevel(handles);
    this.raw.removeRigidBody(this.rigidOf(handles));
    this.#colliderSlots.reserve(extras + handles.colliders.length);
    this.#byHandle.delete(handles.handle);
    this.#dynamic[slotOf(handles.handle)] = null;
    for (const collider of handles.colliders) this.#byCollider.delete(collider);
    this.unindexed.delete(body);
    body.handles = null;
  }

  /** Passes a body's pending pose, velocity and impulses to Rapier. */
  apply(body: Body, handles: BodyHandles): void {
    this.markChanged();
    const { desc } = handles;
    const rigid = this.rigidOf(handles);
    const { world } = body.node;
    if (body.move === 'glide' && desc.kind === 'kinematic') {
      rigid.setNextKinematicTranslation(world.position);
      rigid.setNextKinematicRotation(world.rotation);
    } else if (body.move !== 'none') this.teleport(body, handles);
    if (desc.kind === 'dynamic') {
      if (body.velocityChanged) {
        rigid.setLinvel(zeroLockedAxes(body.velocity, desc.moves), true);
        rigid.setAngvel(scaled(zeroLockedAxes(body.spin, desc.turns), RADIANS_PER_DEGREE), true);
      }
      for (const { linear, angular, point } of body.pushes) {
        if (point) rigid.applyImpulseAtPoint(linear, point, true);
        else rigid.applyImpulse(linear, true);
        if (!equal(angular, ZERO)) rigid.applyTorqueImpulse(angular, true);
      }
      if (body.pushes.length) this.#readMotion(body, handles);
      body.sleeping = rigid.isSleeping();
    }
    body.clearPending();
  }

  /** Moves a body to its node's pose immediately. */
  teleport(body: Body, handles: BodyHandles): void {
    this.markChanged();
    const rigid = this.rigidOf(handles);
    const { world } = body.node;
    rigid.setTranslation(world.position, true);
    rigid.setRotation(world.rotation, true);
    for (const collider of handles.colliders) this.level.moved(collider);
    this.#ccdCacheStale ||= handles.desc.kind === 'fixed' && !handles.desc.sensor;
    this.unindexed.add(body);
  }

  /** Call after `apply` has moved bodies. Rapier would otherwise leave their colliders behind until the next step. */
  updateColliderPoses(): void {
    this.raw.propagateModifiedBodyPositionsToColliders();
  }

  /** Wakes all dynamic bodies if gravity has changed, which Rapier does not do. */
  setGravity(gravity: Vector): void {
    if (equal(gravity, this.raw.gravity)) return;
    this.markChanged();
    this.raw.gravity = copy(gravity);
    for (const { handles } of this.bodies) if (handles?.desc.kind === 'dynamic') this.rigidOf(handles).wakeUp();
  }

  /** @param onEvent - Runs inside Rapier: it must neither call a page's code nor use the world. */
  step(dt: number, onEvent: (first: number, second: number, started: boolean) => void): void {
    this.level.prepare(dt);
    this.#colliderSlots.release();
    if (this.#ccdCacheStale) resetCcdCache(this.rapier, this.raw);
    this.#ccdCacheStale = false;
    for (const body of this.unindexed) wakeOverlapping(this, body);
    const moved = this.level.step(dt, this.#events);
    this.#events.drainCollisionEvents(onEvent);
    this.unindexed.clear();
    for (const collider of moved) this.unindexed.add(this.bodyOf(collider) as Body);
  }

  /** Fills `out` with the dynamic bodies that are awake. Call exactly once after each step. */
  listAwake(out: Body[]): void {
    out.length = 0;
    this.#idleSteps++;
    this.raw.islands.forEachActiveRigidBodyHandle((handle) => {
      this.#idleSteps = 0;
      const body = this.#dynamic[slotOf(handle)];
      if (body) out.push(body);
    });
  }

  /**
   * Copies a dynamic body's pose and velocities out of Rapier.
   * @returns The position, valid until the next read, or null if any value is not finite.
   */
  read(body: Body, handles: BodyHandles): Float32Array | null {
    this.#readMotion(body, handles);
    if (!readout.finite) return null;
    body.node.simulate(readout.position, readout.rotation);
    return readout.position;
  }

  save(): WorldState {
    return {
      bytes: this.raw.takeSnapshot(),
      layers: this.#layers.names,
      serial: this.#serial,
      idleSteps: this.#idleSteps,
      colliderSlots: this.#colliderSlots.save(),
      unindexed: [...this.unindexed],
      level: this.level.save(),
    };
  }

  free(): void {
    freeWorld(this.raw, this.#events);
    if (this.#ownsIndex) this.level.index.queryMeshes?.free();
  }

  /** Returns how many colliders the level had added for the body, and has now removed. */
  #leaveLevel({ colliders }: BodyHandles): number {
    return colliders.reduce((sum, handle) => sum + this.level.remove(handle), 0);
  }

  #readMotion(body: Body, { handle }: BodyHandles): void {
    readout.read(this.raw, handle);
    body.simulate(readout.velocity, readout.spin);
  }

  #typeOf({ kind }: BodyDesc): RigidBodyType {
    const { Dynamic, Fixed, KinematicPositionBased } = this.rapier.RigidBodyType;
    return kind === 'dynamic' ? Dynamic : kind === 'fixed' ? Fixed : KinematicPositionBased;
  }
}
