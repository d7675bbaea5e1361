import type { Runtime } from '../../../core/runtime/runtime.js';
import { ZERO, addScaled, approach, clamp, copy, length, scaled, vec3, type Vector } from '../../../math/vector.js';
import { fallDirectionOf } from '../../actors/freedom.js';
import { PlayerSystem } from '../../actors/player-system.js';
import type { Actor } from '../../actors/steer-rule.js';
import type { BodyElement } from '../../bodies/body-element.js';
import { gapBetween } from '../search/polygon.js';
import type { Routes } from '../search/routes.js';
import { avoid, type Member } from './avoidance.js';
import { Walker, buildOf } from './walker.js';

/** The priority of an actor that moves with no goal, as one that flees does. It comes after all that have one. */
const AIMLESS = 1e9;
/** A jump peaks this many metres above its higher end, plus this share of its length. */
const ARC = { metres: 0.4, share: 0.15 };
/** Metres by which the feet of an actor that does not fall may miss the mesh, whose heights are approximate. */
const HOVER = 0.1;
/** Metres by which an actor may press into a player, so that the physics reports a contact. */
const PRESS = 0.012;

/** An actor that is taking a link. */
export interface Leap {
  readonly to: Vector;
  /** Seconds until it lands. */
  readonly left: number;
}

/** False for what moves in a side view, or flies, or has no body yet. */
function walks({ body, gravityScale }: Actor): boolean {
  const desc = body.handles?.desc;
  return desc !== undefined && desc.moves[0] && desc.moves[2] && (gravityScale !== 0 || !desc.moves[1]);
}

function memberOf({ body, sceneNode }: BodyElement): Pick<Member, 'x' | 'z' | 'feet' | 'head' | 'radius'> {
  const { x, y, z } = sceneNode.world.position;
  const { radius, legs, height } = buildOf(body.handles?.desc);
  return { x, z, feet: y - legs, head: y - legs + height, radius };
}

/** Moves the actors that follow the mesh. */
export class Crowd {
  leaps = new Map<BodyElement, Leap>();
  /** Those of the last step, for drawing their paths. */
  walkers: readonly Walker[] = [];
  readonly #runtime: Runtime;
  #joined: Walker[] = [];

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
  }

  /** Null for an actor that does not walk, or is not near the mesh. */
  join(actor: Actor, routes: Routes): Walker | null {
    if (!walks(actor)) return null;
    const build = buildOf(actor.body.handles?.desc);
    const { x, y, z } = actor.sceneNode.world.position;
    const place = routes.graph.locate(this.leaps.get(actor)?.to ?? vec3(x, y - build.legs, z));
    const walker = place && new Walker(actor, build, place, routes);
    if (walker) this.#joined.push(walker);
    return walker;
  }

  move(dt: number): void {
    const walkers = (this.walkers = this.#joined);
    this.#joined = [];
    const before = this.leaps;
    this.leaps = new Map();
    const walking = walkers.filter((walker) => {
      const leap = before.get(walker.actor) ?? this.#takeOff(walker);
      if (leap) this.#fly(walker, leap, dt);
      // A vehicle cannot step aside, and passes others by itself.
      else if ('steering' in walker.actor) (walker.actor as Actor).move(walker.wish);
      else return true;
      return false;
    });
    if (!walking.length) return;
    const members = walking.map(({ actor, place, goal, left, wish }): Member => {
      const { x, z, feet, head, radius: own } = memberOf(actor);
      // A kinematic body that pressed into a player would shove it along for ever.
      const radius = actor.body.handles?.desc.kind === 'kinematic' ? own + PRESS : own;
      const pace = length(wish);
      const priority = goal ? left : pace ? AIMLESS : Infinity;
      const stride = (pace || actor.speed) * dt;
      const last = actor.body.drive ?? ZERO;
      const [lastX, lastZ, dx, dz] = [last.x * dt, last.z * dt, wish.x * dt, wish.z * dt];
      return { x, z, feet, head, radius, place, goal, priority, stride, lastX, lastZ, dx, dz };
    });
    avoid([...this.#players(), ...members]);
    walking.forEach((walker, i) => this.#drive(walker, members[i], dt));
  }

  /** In an order that does not depend on when each came. */
  #players(): Member[] {
    const players = [...(this.#runtime.existing(PlayerSystem)?.driven ?? [])].map((player): Member => {
      const { x, z, feet, head, radius } = memberOf(player);
      return {
        x,
        z,
        feet,
        head,
        radius: radius - PRESS,
        place: null,
        goal: null,
        priority: -1,
        stride: 0,
        lastX: 0,
        lastZ: 0,
        dx: 0,
        dz: 0,
      };
    });
    return players.sort((a, b) => a.x - b.x || a.z - b.z);
  }

  #drive({ actor, place, wish }: Walker, member: Member, dt: number): void {
    const { stride, feet } = member;
    const velocity = vec3(member.dx / dt, 0, member.dz / dt);
    const [off, pace] = [gapBetween(place, member), length(wish)];
    if (off > 1e-3 && pace) {
      // It was pushed off the mesh, or put there, and makes its way back.
      const back = Math.min(off, stride * clamp(off * 2, 0.25, 1)) / off / dt;
      approach(ZERO, addScaled(velocity, vec3(place.x - member.x, 0, place.z - member.z), back), pace, velocity);
    }
    if (actor.body.handles?.desc.kind === 'kinematic' && actor.body.handles.desc.moves[1]) {
      const rise = place.y - feet;
      velocity.y = clamp(rise - clamp(rise, -HOVER, HOVER), -2 * stride, 2 * stride) / dt;
    }
    actor.move(velocity);
    // It keeps facing its way while others nudge it.
    actor.body.heading = pace ? addScaled(wish, velocity, 0.5) : ZERO;
  }

  #takeOff({ actor, landing, place, wish }: Walker): Leap | null {
    if (!landing || !length(wish)) return null;
    const to = copy(landing);
    const [gravity, rise, gap] = [this.#gravityOn(actor), to.y - place.y, gapBetween(place, to)];
    if (gravity <= 0) return { to, left: Math.sqrt(gap * gap + rise * rise) / length(wish) };
    if (actor.body.handles?.desc.kind === 'character' && !actor.body.stride.grounded) return null;
    const peak = Math.max(0, rise) + ARC.metres + ARC.share * gap;
    const up = Math.sqrt(2 * gravity * peak);
    actor.velocity = vec3(0, up, 0);
    return { to, left: (up + Math.sqrt(2 * gravity * (peak - rise))) / gravity };
  }

  #fly({ actor, build }: Walker, { to, left }: Leap, dt: number): void {
    const { x, y, z } = actor.sceneNode.world.position;
    const offset = vec3(to.x - x, this.#gravityOn(actor) > 0 ? 0 : to.y + build.legs - y, to.z - z);
    // It must clear the edge before it drops, and must not rush if a wall has held it up.
    const needed = length(offset) / Math.max(left, 0.1);
    const pace = to.y < y - build.legs - 1 ? Math.max(needed, actor.speed) : needed;
    actor.move(approach(ZERO, scaled(offset, 1 / dt), pace));
    if (left > dt) this.leaps.set(actor, { to, left: left - dt });
  }

  #gravityOn(actor: Actor): number {
    return length(fallDirectionOf(actor)) ? -this.#runtime.stage.gravity.y * actor.gravityScale : 0;
  }
}
