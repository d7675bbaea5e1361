import type { Collider, World } from '@dimforge/rapier3d-compat';
import type { Model } from '../../../assets/geometry/model.js';
import { ZERO } from '../../../math/vector.js';
import type { ColliderShape } from '../../colliders/collider-shape.js';
import { describeShape } from '../collider-builder.js';
import type { Rapier } from '../engine.js';
import { tryCreateCollider } from '../workarounds/degenerate-hulls.js';
import { within, type Solid } from './members.js';

interface Entry {
  /** Null if the model has no triangle with an area. */
  readonly collider: Collider | null;
  users: number;
  /** The copy whose pose and groups the collider has. */
  posedAs: Solid | null;
}

const keyOf = ({ size }: ColliderShape): string => `${size.x} ${size.y} ${size.z}`;

/** The whole fixed meshes, for queries. They are in a world that is never stepped or saved, one for all copies at one scale. */
export class QueryMeshes {
  readonly #rapier: Rapier;
  readonly #entries = new Map<Model | null, Map<string, Entry>>();
  readonly #byShape = new WeakMap<ColliderShape, Entry>();
  /** Entries that had no user at some time since the last `prune`. */
  readonly #idle = new Set<ColliderShape>();
  #world: World | null = null;

  constructor(rapier: Rapier) {
    this.#rapier = rapier;
  }

  /** Builds the mesh if it is new, and returns whether it has any triangles. */
  prepare(shape: ColliderShape): boolean {
    return this.#entryFor(shape).collider !== null;
  }

  /** Counts a copy in (1) or out (-1). */
  count(shape: ColliderShape, change: number): void {
    const entry = this.#entryFor(shape);
    this.#byShape.set(shape, entry);
    if (!(entry.users += change)) this.#idle.add(shape);
  }

  /** Frees the meshes with no copy. It is a separate call so that moving or editing a body keeps its mesh. */
  prune(): void {
    if (!this.#idle.size) return;
    for (const shape of this.#idle) {
      const scales = this.#entries.get(shape.model);
      const entry = scales?.get(keyOf(shape));
      if (!scales || !entry || entry.users) continue;
      if (entry.collider) this.#world?.removeCollider(entry.collider, false);
      scales.delete(keyOf(shape));
      if (!scales.size) this.#entries.delete(shape.model);
    }
    this.#idle.clear();
    if (!this.#entries.size) this.free();
  }

  /** The collider has this copy's pose until the next call. */
  colliderOf(solid: Solid): Collider | null {
    const entry = this.#byShape.get(solid.source);
    if (!entry?.collider || entry.posedAs === solid) return entry?.collider ?? null;
    const { position, rotation } = within(solid.frame, solid.source);
    entry.collider.setTranslation(position);
    entry.collider.setRotation(rotation);
    entry.collider.setCollisionGroups(solid.groups);
    entry.posedAs = solid;
    return entry.collider;
  }

  free(): void {
    this.#world?.free();
    this.#world = null;
  }

  #entryFor(shape: ColliderShape): Entry {
    const scales = this.#entries.get(shape.model) ?? new Map<string, Entry>();
    let entry = scales.get(keyOf(shape));
    if (entry) return entry;
    const world = (this.#world ??= new this.#rapier.World(ZERO));
    const whole = shape.field?.createCollider(this.#rapier, world, shape.size);
    const desc = whole ? null : describeShape(this.#rapier, shape);
    const collider = whole ?? tryCreateCollider(() => desc && world.createCollider(desc));
    entry = { collider, users: 0, posedAs: null };
    this.#entries.set(shape.model, scales.set(keyOf(shape), entry));
    this.#idle.add(shape);
    return entry;
  }
}
