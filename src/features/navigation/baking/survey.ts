import { matchesFilter } from '../../../core/elements/references.js';
import type { Runtime } from '../../../core/runtime/runtime.js';
import { copyPose, type Pose } from '../../../math/pose.js';
import { distance, dot, length } from '../../../math/vector.js';
import type { Body, BodyDesc } from '../../../physics/bodies/body.js';
import { sameDesc } from '../../../physics/bodies/same-desc.js';
import { PhysicsSystem } from '../../../physics/physics-system.js';
import { BrainSystem } from '../../actors/brain-system.js';
import { BodyElement } from '../../bodies/body-element.js';
import type { NavMesh } from '../nav-mesh.js';
import { NO_LEVEL, samePose, type Level, type Solid, type Tiler } from './level.js';

/** The steps for which a body must keep still to count as at rest. */
const SETTLE_STEPS = 3;
/**
 * A dynamic body of this many kilograms is too heavy to push aside. It is at rest while it stays within these metres, and
 * while its rotation's dot product with its last one stays above this (about 10°), for these steps.
 */
const HEAVY = { mass: 50, metres: 0.15, alignment: 0.996, steps: 30 };

function nearPose({ position, rotation: a }: Pose, { position: other, rotation: b }: Pose): boolean {
  return distance(position, other) < HEAVY.metres && Math.abs(dot(a, b) + a.w * b.w) > HEAVY.alignment;
}

const stays = (desc: BodyDesc | undefined, a: Pose, b: Pose): boolean =>
  desc?.kind === 'dynamic' ? nearPose(a, b) : samePose(a, b);

/** A body of the level that has just moved. */
export interface Move {
  readonly tick: number;
  /** True if it is in motion, and so no part of the mesh. A fixed body that was moved once is not. */
  readonly gliding: boolean;
  /** Where it was then. A save leaves it out, since that is where the body is. */
  readonly pose?: Pose;
}

/** Works out which bodies make up the level: the fixed ones, and kinematic or heavy ones while they rest. */
export class Survey {
  moved: ReadonlyMap<BodyElement, Move> = new Map();
  readonly #runtime: Runtime;
  readonly #physics: PhysicsSystem;
  /** The solid bodies that nothing drives. */
  #candidates = new Map<Body, BodyDesc>();
  #movable: Body[] = [];
  #levelVersion = -1;
  #bodiesVersion = -1;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    this.#physics = runtime.system(PhysicsSystem);
  }

  /** Makes the next call of `solidsOf` look at every body. */
  invalidate(): void {
    this.#levelVersion = -1;
  }

  /**
   * The level's bodies now. It returns those of `before` if nothing has changed.
   * @param continues - False if `before` is from another run, so that a body which is elsewhere has not just moved.
   */
  solidsOf(before: Level, mesh: NavMesh, tiler: Tiler, continues: boolean): Level['solids'] {
    const { levelVersion, bodiesVersion, world } = this.#physics;
    // With no world, as before the start or with only a ground plane, the physics counts no changes.
    const edited = !world || levelVersion !== this.#levelVersion || bodiesVersion !== this.#bodiesVersion;
    this.#levelVersion = levelVersion;
    this.#bodiesVersion = bodiesVersion;
    if (edited) this.#list(mesh);
    const glidersChanged = this.#noticeMoves(
      edited ? this.#candidates.keys() : this.#movable,
      continues ? before : NO_LEVEL,
    );
    if (!edited && !glidersChanged) return before.solids;
    const solids = new Map<Body, Solid>();
    let same = true;
    for (const [body, desc] of this.#candidates) {
      if (this.moved.get(body.element as BodyElement)?.gliding) continue;
      const old = before.solids.get(body);
      const kept = old && (old.desc === desc || sameDesc(old.desc, desc)) && stays(desc, old.pose, body.node.world);
      solids.set(body, kept ? old : tiler.solidOf(desc, body.node.world));
      same &&= Boolean(kept);
    }
    return same && solids.size === before.solids.size ? before.solids : solids;
  }

  #list({ ignore, runtime }: NavMesh): void {
    const actors = new Set<Element>(runtime.existing(BrainSystem)?.actors);
    this.#candidates = new Map();
    for (const body of this.#physics.bodies) {
      if (!body.wanted || body.player !== null || actors.has(body.element)) continue;
      const desc = body.handles?.desc ?? body.owner.desc();
      if (!desc?.shapes.length || desc.sensor || desc.kind === 'character') continue;
      if (desc.kind === 'dynamic' && desc.mass < HEAVY.mass) continue;
      if (!ignore || !matchesFilter(runtime.stage, ignore, body.element)) this.#candidates.set(body, desc);
    }
    this.#movable = [...this.#candidates].flatMap(([body, { kind }]) => (kind === 'fixed' ? [] : body));
  }

  /** Returns whether any body has begun or ceased to glide. */
  #noticeMoves(bodies: Iterable<Body>, before: Level): boolean {
    const { tick } = this.#runtime;
    const moved = new Map(this.moved);
    let changed = false;
    for (const body of bodies) {
      const { element, node } = body;
      if (!(element instanceof BodyElement)) continue;
      const last = moved.get(element);
      const pose = last ? last.pose : before.solids.get(body)?.pose;
      const desc = this.#candidates.get(body);
      const movable = desc?.kind !== 'fixed';
      const moves = pose
        ? tick > 0 && !stays(desc, pose, node.world)
        : !last && movable && length(body.velocity) + length(body.spin) > 0;
      const gliding = movable || (last !== undefined && (last.gliding || last.tick < tick));
      if (moves) moved.set(element, { tick, gliding, pose: copyPose(node.world) });
      else if (last && !last.pose) moved.set(element, { ...last, pose: copyPose(node.world) });
      changed ||= moves && gliding && !last?.gliding;
    }
    for (const [element, move] of moved) {
      const desc = this.#candidates.get(element.body);
      if (desc && tick < move.tick + (desc.kind === 'dynamic' ? HEAVY.steps : SETTLE_STEPS)) continue;
      moved.delete(element);
      changed ||= move.gliding;
    }
    this.moved = moved;
    return changed;
  }
}
