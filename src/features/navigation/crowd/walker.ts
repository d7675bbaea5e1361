import { cornersOf, boundsOf } from '../../../math/bounds.js';
import { cos, sin } from '../../../math/trig.js';
import { ONE, RIGHT, ZERO, copy, normalized, scaled, vec3, type Vector } from '../../../math/vector.js';
import { bodyOf } from '../../../physics/bodies/body-link.js';
import type { BodyDesc } from '../../../physics/bodies/body.js';
import { SKIN } from '../../../physics/character/character-state.js';
import type { Actor } from '../../actors/steer-rule.js';
import type { Traveller, Way } from '../../actors/way.js';
import type { Waypoint } from '../search/path-map.js';
import { gapBetween, sideOf, slide, type Place } from '../search/polygon.js';
import type { Routes } from '../search/routes.js';

/** Metres within which an actor is at a waypoint. */
const AT = 0.01;
/** Metres from a link's start within which an actor takes off. */
const TAKE_OFF = 0.3;
/** The share of the mesh's radius by which an actor swings wide of a corner. */
const SWING = 0.4;
/** A fleeing actor compares these turns from straight away, in degrees, over this many metres. */
const FLIGHT = { turns: [0, 45, -45, 80, -80], metres: 2 };

/** A body's size, as an upright cylinder. */
export interface Build {
  readonly radius: number;
  /** Metres from its position down to its feet. */
  readonly legs: number;
  readonly height: number;
}

const NO_BUILD: Build = { radius: 0, legs: 0, height: 0 };
const builds = new WeakMap<BodyDesc, Build>();

export function buildOf(desc: BodyDesc | undefined): Build {
  if (!desc?.shapes.length) return NO_BUILD;
  const known = builds.get(desc);
  if (known) return known;
  const corners = desc.shapes.flatMap(({ model, size, position, rotation }) =>
    cornersOf(model?.bounds ?? { min: scaled(size, -0.5), max: scaled(size, 0.5) }, {
      position: copy(position),
      rotation: { ...rotation },
      scale: copy(model ? size : ONE),
    }),
  );
  const { min, max } = boundsOf(corners.flatMap(({ x, y, z }) => [x, y, z]));
  const skin = desc.kind === 'character' ? SKIN : 0;
  const build = {
    radius: Math.max(max.x - min.x, max.z - min.z) / 2 + skin,
    legs: skin - min.y,
    height: max.y - min.y,
  };
  builds.set(desc, build);
  return build;
}

/** The point of a goal that stands on the ground, and how far from it the goal reaches sideways. */
export function footingOf({ x, y, z }: Vector, element: Element | null): [point: Vector, slack: number] {
  const desc = bodyOf(element)?.handles?.desc;
  const { legs, radius } = buildOf(desc);
  // A character stands on the mesh, but a wall or a prop makes a hole in it.
  return [vec3(x, y - legs, z), desc?.kind === 'character' || desc?.sensor ? 0 : radius];
}

/** An actor on the mesh, for one step. Nothing in it lasts longer. */
export class Walker implements Traveller {
  readonly actor: Actor;
  readonly build: Build;
  /** Where it is on the mesh, or the nearest place if it is just off it. */
  readonly place: Place;
  /** The velocity that its rule asks for. */
  wish: Vector = ZERO;
  /** Its rule's goal, the next point on the way there, and the metres left. */
  goal: Place | null = null;
  waypoint: Waypoint | null = null;
  left = Infinity;
  readonly #routes: Routes;

  constructor(actor: Actor, build: Build, place: Place, routes: Routes) {
    this.actor = actor;
    this.build = build;
    this.place = place;
    this.#routes = routes;
  }

  /** Where it lands, if it is at the start of a link. */
  get landing(): Place | null {
    const { waypoint, place } = this;
    return waypoint?.jumps && gapBetween(waypoint, place) < TAKE_OFF ? waypoint.next : null;
  }

  wayTo(point: Vector, of: Element | null): Way | null {
    const { place } = this;
    const { place: goal, whole } = this.#routes.destinationOf(place, ...footingOf(point, of));
    let waypoint = this.#routes.waypointTo(place, goal);
    if (!waypoint) return null;
    while (waypoint.next && !waypoint.jumps && gapBetween(waypoint, place) < AT) waypoint = waypoint.next;
    const { x, z, next, jumps } = waypoint;
    const gap = gapBetween(waypoint, place);
    // Aiming beside a corner carries the actor round it, and does not have it stop there and turn.
    const turn = next && !jumps ? sideOf(place, waypoint, next.x, next.z) : 0;
    const swing = Math.abs(turn) > 1e-6 ? (Math.sign(turn) * SWING * this.#routes.graph.settings.radius) / gap : 0;
    const [dx, dz] = [x - place.x, z - place.z];
    const direction = jumps && gap < AT ? RIGHT : normalized(vec3(dx + dz * swing, 0, dz - dx * swing));
    this.goal = goal;
    this.waypoint = waypoint;
    this.left = gap + waypoint.left;
    return { direction, left: this.left < AT / 10 ? 0 : this.left, beyond: gapBetween(goal, point), whole };
  }

  wayFrom(threat: Vector): Vector {
    const { place } = this;
    const { x, z } = gapBetween(place, threat) ? normalized(vec3(place.x - threat.x, 0, place.z - threat.z)) : RIGHT;
    let [best, farthest] = [ZERO, gapBetween(place, threat) + 5 * AT];
    for (const turn of FLIGHT.turns) {
      const direction = vec3(x * cos(turn) - z * sin(turn), 0, x * sin(turn) + z * cos(turn));
      const end = slide(place, direction.x * FLIGHT.metres, direction.z * FLIGHT.metres);
      if (gapBetween(end, threat) <= farthest) continue;
      farthest = gapBetween(end, threat);
      best = normalized(vec3(end.x - place.x, 0, end.z - place.z));
      if (gapBetween(end, place) > FLIGHT.metres - AT && !turn) break;
    }
    return best;
  }

  forget(): void {
    this.goal = this.waypoint = null;
    this.left = Infinity;
  }

  want(velocity: Vector): void {
    this.wish = velocity;
  }
}
