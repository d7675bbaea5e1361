import { Quaternion, Vector3 } from 'three';
import { pose, toLocal, toWorld, type Pose } from '../../../math/pose.js';
import { inverse, rotate } from '../../../math/rotation.js';
import { UP, clamp, distance, normalized, scaled, subtract, vec3, type Vector } from '../../../math/vector.js';
import type { ShapeSource } from '../../../scene/shapes/shape-source.js';
import { findGround } from '../ground.js';
import { walkerOf } from '../locomotion/walker.js';
import { POSITION, type SkeletonPose } from '../skeleton/skeleton.js';
import { EasedHeight } from './eased-height.js';
import type { IkChain } from './ik-chain.js';
import type { Limb } from './limb.js';

/** How far above and below the model's floor a foot finds ground, in lengths of its leg. */
const REACH = 0.7;
/** The smoothing time constants, in seconds. */
const LAG = { hips: 0.09, foot: 0.035, tilt: 0.05 };
/** A surface whose normal has a smaller y than this is too steep to stand on. */
const MIN_NORMAL_Y = 0.5;
/** A model that moves more than this many metres between two frames has been teleported. */
const TELEPORT_DISTANCE = 2;

const drawn = pose();

/** The ground under one foot, in the world. */
interface Spot {
  readonly level: number;
  readonly normal: Vector;
}

interface Foot {
  readonly height: EasedHeight;
  readonly normal: Vector3;
}

/** The ankle and, if there are any, the toes. */
function endsOf({ skeleton, tip }: Limb): number[] {
  let toe = tip;
  for (let next = tip; next >= 0; next = skeleton.parents.indexOf(next)) toe = next;
  return [...new Set([tip, toe])];
}

/** How far the clip lifts the whole foot off its floor, in model space. */
function liftOf(leg: Limb, skeletonPose: SkeletonPose): number {
  const { skeleton } = leg;
  const lifts = endsOf(leg).map(
    (bone) => skeleton.pointOf(skeletonPose, bone).y - skeleton.pointOf(skeleton.rest, bone).y,
  );
  return Math.max(0, Math.min(...lifts));
}

/** Foot IK. Clips are authored on a flat floor, and each foot keeps that height above the real ground. */
export class Feet {
  readonly #element: ShapeSource;
  /** The height of that floor in the model's space. */
  readonly #floor: number;
  readonly #hips = new EasedHeight(LAG.hips);
  readonly #feet = new WeakMap<IkChain, Foot>();
  #last: { time: number; origin: Vector; standing: boolean; legs: number } | null = null;

  constructor(element: ShapeSource, floor: number) {
    this.#element = element;
    this.#floor = floor;
  }

  forget(): void {
    this.#last = null;
  }

  plant(
    skeletonPose: SkeletonPose,
    legs: readonly Limb[],
    placed: Pose,
    alpha: number,
    poleOf: (leg: Limb) => Vector3 | null,
  ): void {
    if (!legs.length) return this.forget();
    const { runtime } = this.#element;
    const origin = toWorld(placed, vec3(0, this.#floor, 0));
    const floor = origin.y;
    const time = runtime.time - (1 - alpha) * runtime.dt;
    const walk = walkerOf(this.#element)?.walk;
    const standing = !walk || walk.grounded;
    const last = this.#last;
    const goesOn = last?.legs === legs.length && distance(origin, last.origin) < TELEPORT_DISTANCE;
    const dt = goesOn ? Math.max(0, time - last.time) : Infinity;
    // In the air, the feet and hips move with the body, and their ground offsets fade out.
    const carried = goesOn && !(standing && last.standing) ? floor - last.origin.y : null;
    this.#last = { time, origin, standing, legs: legs.length };

    const spots = legs.map(
      (leg) => (standing && this.#spotUnder(leg, skeletonPose, placed, floor, alpha)) || { level: floor, normal: UP },
    );
    const levels = spots.map(({ level }, i) => floor + (level - floor) * legs[i].element.weight);
    // If only one leg has a chain, the other may be standing on the floor.
    const hips = this.#hips.follow(Math.min(...levels, legs.length > 1 ? Infinity : floor), dt, carried);
    const upward = (metres: number): Vector => subtract(toLocal(placed, scaled(UP, metres)), toLocal(placed, vec3()));

    const goals = legs.map((leg, i) => {
      const foot = this.#footOf(leg.element);
      const ankle = leg.skeleton.pointOf(skeletonPose, leg.tip);
      const restHeight = leg.skeleton.pointOf(leg.skeleton.rest, leg.tip).y;
      const lifted = liftOf(leg, skeletonPose) * Math.abs(placed.scale.y);
      // A foot may lag when it comes down, but must never stay inside a step.
      const level = Math.max(foot.height.follow(levels[i], dt, carried), levels[i] - lifted);
      const normal = new Vector3().copy(UP).lerp(spots[i].normal, leg.element.weight);
      foot.normal.lerp(normal, clamp(dt / LAG.tilt, 0, 1)).normalize();
      const [flat, sloped] = [UP, foot.normal].map((up) =>
        new Vector3().copy(normalized(rotate(up, inverse(placed.rotation)))),
      );
      const rotation = leg.skeleton
        .rotationOf(skeletonPose, leg.tip)
        .premultiply(new Quaternion().setFromUnitVectors(flat, sloped));
      // On a slope, the ankle's vertical distance to the ground is greater than its distance along the normal.
      const lean = (restHeight - this.#floor) * Math.abs(placed.scale.y) * (1 / foot.normal.y - 1);
      return { ankle: ankle.add(upward(level - floor + lean)), rotation };
    });
    new Vector3()
      .fromArray(skeletonPose, POSITION)
      .add(upward(hips - floor))
      .toArray(skeletonPose, POSITION);
    legs.forEach((leg, i) => {
      leg.reach(skeletonPose, goals[i].ankle, poleOf(leg));
      leg.turnTip(skeletonPose, goals[i].rotation);
    });
  }

  #footOf(chain: IkChain): Foot {
    const foot = this.#feet.get(chain) ?? { height: new EasedHeight(LAG.foot), normal: new Vector3().copy(UP) };
    this.#feet.set(chain, foot);
    return foot;
  }

  /** The higher of the ground under the ankle and under the toes, so that they stay out of the next stair. */
  #spotUnder(leg: Limb, skeletonPose: SkeletonPose, placed: Pose, floor: number, alpha: number): Spot | null {
    const { runtime, sceneNode } = this.#element;
    const reach = REACH * leg.lengthIn(skeletonPose) * Math.abs(placed.scale.y);
    const points = endsOf(leg).map((bone) => toWorld(placed, leg.skeleton.pointOf(skeletonPose, bone)));
    let best: Spot | null = null;
    for (const { x, z } of points) {
      const hit = findGround(
        runtime,
        vec3(x, floor + reach, z),
        2 * reach,
        sceneNode.carrier?.element ?? this.#element,
      );
      if (!hit?.distance || hit.normal.y < MIN_NORMAL_Y) continue;
      const { normal, point, element } = hit;
      // A moving platform is drawn interpolated, a little behind its collider.
      const behind = element.sceneNode.drawn(alpha, drawn).position.y - element.sceneNode.world.position.y;
      const level = point.y + behind + (normal.x * (x - points[0].x) + normal.z * (z - points[0].z)) / normal.y;
      if (!best || level > best.level) best = { level, normal };
    }
    return best;
  }
}
