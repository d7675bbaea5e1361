import { Quaternion, Vector3 } from 'three';
import { aboutAxis, rotate } from '../../../math/rotation.js';
import { atan2, wrapAngle } from '../../../math/trig.js';
import { UP, ZERO, add, dot, flattened, length, lerp, normalized, scaled, subtract } from '../../../math/vector.js';
import type { Vector } from '../../../math/vector.js';
import type { Clip } from '../clips/clip.js';
import { PER_NODE, POSITION, ROTATION, type SkeletonPose } from '../skeleton/skeleton.js';

const SAMPLES_PER_SECOND = 60;
const MAX_SAMPLES = 2000;
/** A root that travels less than this, in model heights, counts as staying in place. */
const MIN_TRAVEL = 0.05;
/** A root that turns less than this, in degrees, counts as not turning. */
const MIN_TURN = 20;

/** A horizontal move: a rotation about Y in degrees, then a translation, in the model's units. */
export interface RootDelta {
  readonly shift: Vector;
  readonly turn: number;
}

export const NO_ROOT_DELTA: RootDelta = { shift: ZERO, turn: 0 };

const turned = (v: Vector, degrees: number): Vector => (degrees ? rotate(v, aboutAxis(UP, degrees)) : v);

/** Composes two moves: `first`, and then `second` from where that ends. */
function chained(first: RootDelta, second: RootDelta): RootDelta {
  return { shift: add(first.shift, turned(second.shift, first.turn)), turn: first.turn + second.turn };
}

/** The move that leads from the end of one to the end of another. */
function between(from: RootDelta, to: RootDelta): RootDelta {
  return { shift: turned(subtract(to.shift, from.shift), -from.turn), turn: to.turn - from.turn };
}

export function mixRootDeltas(from: RootDelta, to: RootDelta, share: number): RootDelta {
  return { shift: lerp(from.shift, to.shift, share), turn: from.turn + (to.turn - from.turn) * share };
}

/** Samples a node's horizontal path, as moves of the whole model. */
function pathOf(clip: Clip, node: number, samples: number): RootDelta[] {
  const { skeleton } = clip;
  const pose = clip.sample(0);
  const start = flattened(skeleton.pointOf(pose, node), UP);
  const unturn = skeleton.rotationOf(pose, node).invert();
  let turn = 0;
  const track = Array.from({ length: samples + 1 }, (_, i) => {
    clip.sample((clip.duration * i) / samples, pose);
    const { y, w } = skeleton.rotationOf(pose, node).multiply(unturn);
    turn += wrapAngle(2 * atan2(y, w) - turn);
    return { at: flattened(skeleton.pointOf(pose, node), UP), turn };
  });
  if (Math.abs(turn) >= MIN_TURN)
    return track.map(({ at, turn }) => ({ shift: subtract(at, turned(start, turn)), turn }));
  // The sway of the hips stays in the pose, so that a character and its camera go straight.
  const way = normalized(subtract(track[samples].at, start));
  return track.map(({ at }) => ({ shift: scaled(way, dot(subtract(at, start), way)), turn: 0 }));
}

/** A clip's horizontal travel. What `removeFrom` takes out of its poses is exactly what `during` returns. */
export class RootTrack {
  readonly #clip: Clip;
  readonly #path: readonly RootDelta[];
  /** The node that travels; null for an in-place clip. */
  readonly #root: number | null;

  private constructor(clip: Clip, path: readonly RootDelta[], root: number | null) {
    this.#clip = clip;
    this.#path = path;
    this.#root = root;
  }

  /** The travel of a clip's root, if any. The root is the first node that travels and moves most of the skeleton. */
  static ofRoot(clip: Clip, height: number, carriesBody: (node: number) => boolean): RootTrack | null {
    if (!clip.duration) return null;
    const samples = Math.min(MAX_SAMPLES, Math.ceil(clip.duration * SAMPLES_PER_SECOND));
    for (const node of clip.shifted.filter(carriesBody)) {
      const path = pathOf(clip, node, samples);
      const { shift, turn } = path[samples];
      if (turn || length(shift) > MIN_TRAVEL * height) return new RootTrack(clip, path, node);
    }
    return null;
  }

  /** A constant velocity, for an in-place clip. */
  static steady(clip: Clip, velocity: Vector): RootTrack {
    return new RootTrack(clip, [NO_ROOT_DELTA, { shift: scaled(velocity, clip.duration), turn: 0 }], null);
  }

  /** In the model's units a second. */
  get speed(): number {
    return length(this.#lap.shift) / this.#clip.duration;
  }

  /** The move between two times, which may be in different loops. */
  during(from: number, to: number, once: boolean): RootDelta {
    const clip = this.#clip;
    const laps = once ? 0 : clip.lapsAt(to) - clip.lapsAt(from);
    const lap = laps < 0 ? between(this.#lap, NO_ROOT_DELTA) : this.#lap;
    let end = this.#at(clip.within(to, once));
    for (let i = Math.min(Math.abs(laps), MAX_SAMPLES); i > 0; i--) end = chained(lap, end);
    return between(this.#at(clip.within(from, once)), end);
  }

  /** Removes the travel up to `time` from the pose sampled at that time. */
  removeFrom(pose: SkeletonPose, time: number): void {
    const root = this.#root;
    if (root === null) return;
    const { skeleton } = this.#clip;
    const { shift, turn } = this.#at(time);
    const parent = skeleton.parents[root];
    const held = new Vector3().copy(turned(subtract(skeleton.pointOf(pose, root), shift), -turn));
    held.applyMatrix4(skeleton.matrixOf(pose, parent).invert()).toArray(pose, root * PER_NODE + POSITION);
    if (!turn) return;
    const { x, y, z, w } = aboutAxis(UP, -turn);
    const facing = skeleton.rotationOf(pose, root).premultiply(new Quaternion(x, y, z, w));
    facing.premultiply(skeleton.rotationOf(pose, parent).invert()).toArray(pose, root * PER_NODE + ROTATION);
  }

  get #lap(): RootDelta {
    return this.#path[this.#path.length - 1];
  }

  #at(time: number): RootDelta {
    const path = this.#path;
    const place = (time / this.#clip.duration) * (path.length - 1);
    const index = Math.min(Math.floor(place), path.length - 2);
    return mixRootDeltas(path[index], path[index + 1], place - index);
  }
}
