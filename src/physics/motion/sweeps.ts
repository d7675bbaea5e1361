// Fault: Rapier checks a fast body's path only against fixed colliders. With CCD enabled it adds the others, but takes
// them for standing still, leaves out those that have CCD too, and stops the body without a contact, so that a
// character who walks on is never hit.
import { rotate } from '../../math/rotation.js';
import { ONE, ZERO, absolute, add, addScaled, dot, length, scaled, subtract, type Vector } from '../../math/vector.js';
import { bySerial, type Body, type BodyDesc, type BodyHandles } from '../bodies/body.js';
import { contactOf } from '../contacts/contact-reader.js';
import type { Contacts } from '../contacts/contacts.js';
import { castAt } from '../rapier/collider-queries.js';
import { groupsCollide } from '../rapier/collision-groups.js';
import { wayOutOfHit } from '../rapier/workarounds/ccd-overlap.js';
import { zeroLockedAxes } from '../rapier/workarounds/locked-axes.js';
import type { PhysicsWorld } from '../rapier/world.js';
import { extentOf } from './extent.js';

/** Metres from its target at which a body is put: near enough for Rapier to find their contact. */
const GAP = 0.002;
/** Metres added to the search, for what is about to move into a path. */
const SEARCH_MARGIN = 0.25;

/** A body's straight path through one step. */
interface Path {
  readonly body: Body;
  readonly handles: BodyHandles;
  /** Metres. */
  readonly travel: Vector;
  /** True for a zone or a character. It has already moved, so its `travel` leads back to where it was. */
  readonly past: boolean;
  readonly fast: boolean;
  /** The box around the whole path. */
  readonly centre: Vector;
  readonly half: Vector;
  /** The colliders that a fast body may meet. */
  readonly near: Set<number>;
}

interface Hit {
  readonly path: Path;
  readonly other: Path;
  /** The fraction of the step. */
  readonly time: number;
  readonly point: Vector;
  /** From `other` toward `path`. */
  readonly normal: Vector;
}

const isConvex = ({ handles }: Path): boolean => handles.desc.shapes.every(({ type }) => type !== 'mesh');
const kindOf = ({ handles }: Path): BodyDesc['kind'] | 'sensor' => (handles.desc.sensor ? 'sensor' : handles.desc.kind);
const startOf = ({ centre, half }: Path): number => centre.x - half.x;
const byTime = (a: Hit, b: Hit): number => a.time - b.time;

/**
 * Makes fast bodies hit what lies in their paths. Before a step, it brings each one up to the first thing that it would
 * meet, so that Rapier resolves an ordinary contact. Where neither can be pushed, it reports that they met.
 */
export class Sweeps {
  readonly #world: PhysicsWorld;
  readonly #contacts: Contacts;
  readonly #paths = new Map<Body, Path>();
  /** The bodies that have Rapier's CCD for this step only, for what they meet after their first hit. */
  readonly #bullets: BodyHandles[] = [];

  constructor(world: PhysicsWorld, contacts: Contacts) {
    this.#world = world;
    this.#contacts = contacts;
  }

  /**
   * Call before the world's step.
   * @param movers - The bodies that may be fast. A zone or a character comes with the place that it has left.
   */
  begin(movers: ReadonlyMap<Body, Vector | null>, dt: number): void {
    const world = this.#world;
    const pathOf = (body: Body | undefined): Path | undefined =>
      body?.handles ? (this.#paths.get(body) ?? this.#trace(body, body.handles, movers.get(body), dt)) : undefined;
    const fast = [...movers.keys()]
      .sort(bySerial)
      .map(pathOf)
      .filter((path): path is Path => path?.fast === true);
    if (fast.length) {
      for (const path of fast) this.#backOut(path);
      // Characters have moved since the last step, and their colliders have not.
      world.updateColliderPoses();
      for (const body of world.unindexed) pathOf(body);
      this.#findNear();
      const hits = fast.flatMap((path) => this.#hitsOf(path, pathOf));
      this.#resolve(hits.sort(byTime));
    }
    this.#paths.clear();
  }

  /** Call after the world's step. */
  end(): void {
    for (const handles of this.#bullets.splice(0)) this.#world.rigidOf(handles).enableCcd(false);
  }

  #trace(body: Body, handles: BodyHandles, from: Vector | null | undefined, dt: number): Path {
    const { kind } = handles.desc;
    const rigid = this.#world.rigidOf(handles);
    const start = rigid.translation();
    const end = kind === 'kinematic' ? rigid.nextTranslation() : (from ?? start);
    const travel = kind === 'dynamic' ? scaled(rigid.linvel(), dt) : subtract(end, start);
    const { reach, depth } = extentOf(handles.desc);
    const half = addScaled(scaled(absolute(travel), 0.5), ONE, reach);
    const [centre, fast] = [addScaled(start, travel, 0.5), length(travel) > depth];
    const path = { body, handles, travel, past: Boolean(from), fast, centre, half, near: new Set<number>() };
    this.#paths.set(body, path);
    return path;
  }

  #backOut(path: Path): void {
    if (kindOf(path) !== 'dynamic' || !isConvex(path)) return;
    const move = wayOutOfHit(this.#world, path.handles, path.travel, extentOf(path.handles.desc).reach, GAP);
    if (move) this.#shift(path, move);
  }

  /** Rapier's index lacks the new bodies and the paths, so their boxes are compared in a sweep along x. */
  #findNear(): void {
    const paths = [...this.#paths.values()].sort((a, b) => startOf(a) - startOf(b));
    paths.forEach((a, i) => {
      if (a.fast)
        for (const { handle } of this.#world.collidersNear(a.centre, addScaled(a.half, ONE, SEARCH_MARGIN)))
          a.near.add(handle);
      for (let j = i + 1; j < paths.length && startOf(paths[j]) <= a.centre.x + a.half.x; j++) {
        const b = paths[j];
        if (!a.fast && !b.fast) continue;
        if (Math.abs(a.centre.y - b.centre.y) > a.half.y + b.half.y) continue;
        if (Math.abs(a.centre.z - b.centre.z) > a.half.z + b.half.z) continue;
        if (a.fast) for (const handle of b.handles.colliders) a.near.add(handle);
        if (b.fast) for (const handle of a.handles.colliders) b.near.add(handle);
      }
    });
  }

  #hitsOf(path: Path, pathOf: (body: Body | undefined) => Path | undefined): Hit[] {
    const world = this.#world;
    const { desc } = path.handles;
    const { depth } = extentOf(desc);
    const targets = [...path.near]
      .sort((a, b) => a - b)
      .flatMap((handle) => {
        const other = pathOf(world.bodyOf(handle));
        if (!other || other === path) return [];
        // A zone senses nothing fixed, and a character has already been stopped by everything but zones.
        if (path.past && (desc.sensor ? other.handles.desc.kind === 'fixed' : !other.handles.desc.sensor)) return [];
        const travel = path.past || other.past ? ZERO : other.travel;
        return length(subtract(path.travel, travel)) > depth ? [{ other, travel, handle }] : [];
      });
    // Rapier already stops a solid, convex body at fixed ones.
    const covered = kindOf(path) === 'dynamic' && isConvex(path);
    if (covered && targets.every(({ other }) => other.handles.desc.kind === 'fixed')) return [];
    this.#makeBullet(path);
    const hits: Hit[] = [];
    for (const own of path.handles.colliders.map((handle) => world.colliderOf(handle))) {
      for (const { other, travel, handle } of targets) {
        if (!groupsCollide(own.collisionGroups(), world.geometryOf(handle).collisionGroups())) continue;
        const hit = castAt(world, own, path.travel, handle, travel, GAP);
        if (!hit) continue;
        const { time_of_impact: time, normal1, witness1 } = hit;
        const normal = scaled(rotate(normal1, own.rotation()), -1);
        // A plain step handles a body that slides along a surface, or barely dents it.
        if (kindOf(other) !== 'sensor' && dot(subtract(travel, path.travel), normal) < depth / 2) continue;
        const point = addScaled(add(own.translation(), rotate(witness1, own.rotation())), path.travel, time);
        hits.push({ path, other, time, point, normal });
      }
    }
    return hits;
  }

  /** @param hits - The earliest first. */
  #resolve(hits: readonly Hit[]): void {
    /** For each body that has hit something, how far it was moved. Null if it was left to Rapier. */
    const stopped = new Map<Path, Vector | null>();
    for (const { path, other, time, point, normal } of hits) {
      if (stopped.has(path) || (other.fast && stopped.get(other) === null)) continue;
      const kinds = [kindOf(path), kindOf(other)];
      if (kinds.includes('sensor') || !kinds.includes('dynamic')) {
        if (time)
          this.#contacts.touch(path.body, other.body, 1, () =>
            contactOf(this.#world, path.body, other.body, point, normal, 0),
          );
        continue;
      }
      const [mover, target] = kinds[0] === 'dynamic' ? [path, other] : [other, path];
      if (stopped.has(mover)) continue;
      if (this.#isJoined(mover) || (isConvex(mover) && kindOf(target) === 'fixed')) {
        stopped.set(mover, null);
        continue;
      }
      // Two fast bodies meet where their paths cross. Any other target stays, and the mover makes up for its travel.
      if (target.fast && kindOf(target) === 'dynamic' && !stopped.has(target) && !this.#isJoined(target))
        stopped.set(target, this.#shift(target, scaled(target.travel, time)));
      const approach = addScaled(stopped.get(target) ?? ZERO, subtract(mover.travel, target.travel), time);
      stopped.set(mover, this.#shift(mover, approach));
      this.#makeBullet(target);
    }
  }

  #shift({ body, handles }: Path, by: Vector): Vector {
    const rigid = this.#world.rigidOf(handles);
    rigid.setTranslation(add(rigid.translation(), zeroLockedAxes({ ...by }, handles.desc.moves)), true);
    this.#world.read(body, handles);
    return by;
  }

  #makeBullet(path: Path): void {
    if (kindOf(path) !== 'dynamic' || path.handles.desc.ccd) return;
    this.#world.rigidOf(path.handles).enableCcd(true);
    this.#bullets.push(path.handles);
  }

  /** Moving a body alone would pull its joints apart. */
  #isJoined({ handles }: Path): boolean {
    let joined = false;
    this.#world.raw.impulseJoints.forEachJointHandleAttachedToRigidBody(handles.handle, () => (joined = true));
    return joined;
  }
}
