import { Vector3, type Mesh } from 'three';
import type { Bounds } from '../../../math/bounds.js';
import {
  add,
  dot,
  flattened,
  length,
  normalized,
  scaled,
  subtract,
  UP,
  ZERO,
  type Vector,
} from '../../../math/vector.js';
import type { Clip } from '../clips/clip.js';
import type { Skeleton } from '../skeleton/skeleton.js';

const SAMPLES = 60;
/** A leaf node whose rest pose is below this fraction of the model's height is a foot. */
const ANKLE = 0.15;
/** A foot is planted while it is in this lowest fraction of its vertical range. */
const STANCE = 0.25;
/** Feet slower than this, in model heights a second, are not walking. */
const MIN_SPEED = 0.1;
/** The fraction of the planted feet's motion that must be in one direction. */
const MIN_AGREEMENT = 0.5;

interface Sole {
  readonly node: number;
  readonly point: Vector3;
}

/** The last bones of the legs or, in a model of rigid parts, the bottom of each leg. */
function solesOf(skeleton: Skeleton, { min, max }: Bounds): Sole[] {
  const { objects, ends, rest } = skeleton;
  const soles = objects.flatMap((object, node): Sole[] => {
    if (!ends.has(object)) return [];
    const { geometry } = object as Partial<Mesh>;
    if (!geometry) return [{ node, point: new Vector3() }];
    if (!geometry.boundingBox) geometry.computeBoundingBox();
    const matrix = skeleton.matrixOf(rest, node);
    const box = geometry.boundingBox?.clone().applyMatrix4(matrix);
    return box ? [{ node, point: box.getCenter(new Vector3()).setY(box.min.y).applyMatrix4(matrix.invert()) }] : [];
  });
  return soles.filter(
    ({ node, point }) => skeleton.pointOf(rest, node, point.clone()).y < min.y + ANKLE * (max.y - min.y),
  );
}

/** The horizontal velocities of one sole while it is planted. */
function stancesOf(track: readonly Vector[], dt: number): Vector[] {
  const heights = track.map(({ y }) => y);
  const lowest = Math.min(...heights);
  const down = lowest + STANCE * (Math.max(...heights) - lowest);
  return track
    .slice(1)
    .flatMap((at, i) =>
      Math.max(at.y, track[i].y) <= down ? [flattened(scaled(subtract(at, track[i]), 1 / dt), UP)] : [],
    );
}

/**
 * The velocity at which an in-place clip must travel so that its planted feet do not slide; null if it does not walk.
 */
export function groundVelocityOf(clip: Clip, bounds: Bounds): Vector | null {
  const { skeleton, duration } = clip;
  if (!duration) return null;
  const poses = Array.from({ length: SAMPLES + 1 }, (_, i) => clip.sample((duration * i) / SAMPLES));
  const slowest = MIN_SPEED * (bounds.max.y - bounds.min.y);
  const velocities = solesOf(skeleton, bounds)
    .map(({ node, point }) => poses.map((pose) => skeleton.pointOf(pose, node, point.clone())))
    .map((track) => stancesOf(track, duration / SAMPLES))
    .filter((stances) => stances.some((velocity) => length(velocity) > slowest))
    .flat();
  const sum = velocities.reduce((total, velocity) => add(total, velocity), ZERO);
  if (length(sum) <= MIN_AGREEMENT * velocities.reduce((total, velocity) => total + length(velocity), 0)) return null;
  const way = normalized(sum);
  const median = velocities.map((velocity) => dot(velocity, way)).sort((a, b) => a - b)[velocities.length >> 1];
  return median > slowest ? scaled(way, -median) : null;
}
