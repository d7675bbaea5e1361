import { InterpolateDiscrete, type AnimationClip, type KeyframeTrack } from 'three';
import { PER_NODE, POSITION, ROTATION, SCALE, type SkeletonPose, type Skeleton } from '../skeleton/skeleton.js';
import { mixRotations, normalizeAt } from './quaternions.js';

const PLACES: Partial<Record<string, number>> = { position: POSITION, quaternion: ROTATION, scale: SCALE };

/** The keys of one property of one node. */
interface Channel {
  readonly node: number;
  /** The offset and the number of its values in a `SkeletonPose`. */
  readonly at: number;
  readonly size: number;
  readonly turns: boolean;
  readonly curve: 'step' | 'linear' | 'cubic';
  readonly times: ArrayLike<number>;
  readonly values: ArrayLike<number>;
}

function channelOf(track: KeyframeTrack, skeleton: Skeleton): Channel[] {
  const { name, times, values } = track;
  const dot = name.lastIndexOf('.');
  const [target, property] = [name.slice(0, dot), name.slice(dot + 1)];
  // A clip may also move the nodes of another scene.
  const node = skeleton.targets.get(target) ?? -1;
  const place = PLACES[property];
  const at = place === undefined ? skeleton.morphs.get(node) : node * PER_NODE + place;
  if (node < 0 || at === undefined || !times.length) return [];
  if (!times.every(Number.isFinite) || !values.every(Number.isFinite)) return [];
  const cubic = 'isInterpolantFactoryMethodGLTFCubicSpline' in (Reflect.get(track, 'createInterpolant') as object);
  const curve = cubic ? 'cubic' : track.getInterpolation() === InterpolateDiscrete ? 'step' : 'linear';
  const size = values.length / times.length / (cubic ? 3 : 1);
  const expected = place === undefined ? morphCount(skeleton, node) : place === ROTATION ? 4 : 3;
  return size === expected ? [{ node, at, size, turns: place === ROTATION, curve, times, values }] : [];
}

function morphCount({ objects }: Skeleton, node: number): number {
  return (Reflect.get(objects[node], 'morphTargetInfluences') as number[]).length;
}

/** The last key at or before a time, or the first. */
function keyAt(times: ArrayLike<number>, time: number): number {
  let low = 0;
  for (let high = times.length - 1; low < high;) {
    const middle = (low + high + 1) >> 1;
    if (times[middle] <= time) low = middle;
    else high = middle - 1;
  }
  return low;
}

function sampleChannel({ at, size, turns, curve, times, values }: Channel, time: number, out: SkeletonPose): void {
  const key = keyAt(times, time);
  const next = Math.min(key + 1, times.length - 1);
  const span = times[next] - times[key];
  const t = span > 0 && curve !== 'step' ? Math.max(0, (time - times[key]) / span) : 0;
  if (curve === 'cubic') {
    // Each key is a tangent in, a value and a tangent out.
    const [from, to] = [(3 * key + 1) * size, (3 * next + 1) * size];
    const arrived = t * t * (3 - 2 * t);
    for (let i = 0; i < size; i++) {
      const tangents = values[from + size + i] * (1 - t) - values[to - size + i] * t;
      out[at + i] = values[from + i] * (1 - arrived) + values[to + i] * arrived + tangents * t * (1 - t) * span;
    }
    if (turns) normalizeAt(out, at);
  } else if (turns) mixRotations(values, key * 4, values, next * 4, t, out, at);
  else for (let i = 0; i < size; i++) out[at + i] = values[key * size + i] * (1 - t) + values[next * size + i] * t;
}

/** One animation of a file. three's own mixer is not used, since its results differ between engines. */
export class Clip {
  readonly name: string;
  readonly duration: number;
  readonly skeleton: Skeleton;
  /** The nodes whose position it sets, parents first. */
  readonly shifted: readonly number[];
  readonly #channels: readonly Channel[];

  constructor({ name, duration, tracks }: AnimationClip, skeleton: Skeleton) {
    this.name = name;
    this.duration = Number.isFinite(duration) ? Math.max(0, duration) : 0;
    this.skeleton = skeleton;
    this.#channels = tracks.flatMap((track) => channelOf(track, skeleton));
    const shifts = this.#channels.filter(({ node, at }) => at === node * PER_NODE + POSITION);
    this.shifted = shifts.map(({ node }) => node).sort((a, b) => a - b);
  }

  /** The pose at a time from 0 to `duration`. Nodes that the clip does not animate get their rest pose. */
  sample(time: number, out: SkeletonPose = new Float64Array(this.skeleton.rest.length)): SkeletonPose {
    out.set(this.skeleton.rest);
    for (const channel of this.#channels) sampleChannel(channel, time, out);
    return out;
  }

  /** The number of whole loops before a time. */
  lapsAt(time: number): number {
    return this.duration ? Math.floor(time / this.duration) : 0;
  }

  /** Wraps a time into the clip's duration, or clamps it if the clip plays once. */
  within(time: number, once: boolean): number {
    return Math.min(this.duration, Math.max(0, once ? time : time - this.lapsAt(time) * this.duration));
  }
}
