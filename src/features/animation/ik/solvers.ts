import { Quaternion, Vector3 } from 'three';
import { clamp } from '../../../math/vector.js';

const MAX_PASSES = 64;
/** FABRIK stops when the tip is within this fraction of the chain's length from its target. */
const CLOSE_ENOUGH = 1e-4;
/** Joints within this fraction of the chain's length of the straight line give no bend direction. */
const STRAIGHT = 1e-3;

const lengthsOf = (joints: readonly Vector3[]): number[] =>
  joints.slice(1).map((joint, i) => joint.distanceTo(joints[i]));
const sum = (numbers: readonly number[]): number => numbers.reduce((total, number) => total + number, 0);
const across = (point: Vector3, from: Vector3, axis: Vector3): Vector3 => point.clone().sub(from).projectOnPlane(axis);

/** The summed offset of a chain's inner joints from the line through its root along `axis`. */
function bulgeOf(joints: readonly Vector3[], axis: Vector3): Vector3 {
  return joints.slice(1, -1).reduce((bulge, joint) => bulge.add(across(joint, joints[0], axis)), new Vector3());
}

/**
 * The bend direction, perpendicular to `axis`: toward the pole, else the chain's current bend, else the model's front.
 */
function bendOf(joints: readonly Vector3[], axis: Vector3, pole: Vector3 | null): Vector3 {
  const least = STRAIGHT * sum(lengthsOf(joints));
  const ways = [...(pole ? [across(pole, joints[0], axis)] : []), bulgeOf(joints, axis)];
  const forward = Math.abs(axis.z) < 0.9 ? new Vector3(0, 0, 1) : new Vector3(0, 1, 0);
  return (ways.find((way) => way.length() > least) ?? forward.projectOnPlane(axis)).normalize();
}

/** Rotates a whole chain until its tip is in line with the target, and returns that line's direction. */
function aim(joints: readonly Vector3[], target: Vector3): Vector3 {
  const [root, tip] = [joints[0], joints[joints.length - 1]];
  const from = tip.clone().sub(root).normalize();
  const axis = target.equals(root) ? from.clone() : target.clone().sub(root).normalize();
  turn(joints, from, axis);
  return axis;
}

/** Turns a chain about its root, the short way from one direction to another. */
function turn(joints: readonly Vector3[], from: Vector3, to: Vector3): void {
  const rotation = new Quaternion().setFromUnitVectors(from, to);
  for (const joint of joints.slice(1)) joint.sub(joints[0]).applyQuaternion(rotation).add(joints[0]);
}

/** Moves the last two of three joints so that the tip is as near the target as the bones allow. */
export function solveTwoBone(joints: readonly Vector3[], target: Vector3, pole: Vector3 | null): void {
  const [root, middle, tip] = joints;
  const [upper, lower] = lengthsOf(joints);
  const axis = aim(joints, target);
  const bend = bendOf(joints, axis, pole);
  const reach = clamp(root.distanceTo(target), Math.abs(upper - lower), upper + lower);
  const along = reach ? (reach * reach + upper * upper - lower * lower) / (2 * reach) : 0;
  const out = Math.sqrt(Math.max(0, upper * upper - along * along));
  middle.copy(root).addScaledVector(axis, along).addScaledVector(bend, out);
  tip.copy(root).addScaledVector(axis, reach);
}

/** Puts `joint` at a distance from `anchor`, in the direction that it has. */
function tether(joint: Vector3, anchor: Vector3, distance: number): void {
  joint.sub(anchor).setLength(distance).add(anchor);
}

/** Rolls a chain about the line from its root to its target until it bulges toward `bend`. */
function roll(joints: readonly Vector3[], axis: Vector3, bend: Vector3): void {
  const bulge = bulgeOf(joints, axis).normalize();
  if (!bulge.lengthSq()) return;
  // Rotate in two parts, since a half turn has no unique axis.
  const side = bulge.dot(bend) < 0 ? axis.clone().cross(bulge) : bulge;
  turn(joints, bulge, side);
  turn(joints, side, bend);
}

/** As `solveTwoBone`, for any number of bones: forward and backward reaching, after Aristidou and Lasenby. */
export function solveFabrik(joints: readonly Vector3[], target: Vector3, pole: Vector3 | null): void {
  const lengths = lengthsOf(joints);
  const total = sum(lengths);
  const last = joints.length - 1;
  const root = joints[0].clone();
  const axis = aim(joints, target);
  const gap = root.distanceTo(target);
  if (gap >= total || last === 1) {
    lengths.forEach((bone, i) => joints[i + 1].copy(joints[i]).addScaledVector(axis, bone));
    return;
  }
  const bend = bendOf(joints, axis, pole);
  if (pole) roll(joints, axis, bend);
  // FABRIK cannot fold a straight chain, and folds a nearly straight one slowly, so start from an arch of the right
  // span.
  const span = root.distanceTo(joints[last]);
  const arch = Math.sqrt(Math.max(0, span * span - gap * gap)) / 2;
  for (let i = 1; i < last; i++) {
    const share = sum(lengths.slice(0, i)) / total;
    joints[i]
      .addScaledVector(axis, Math.min(0, gap - span) * share)
      .addScaledVector(bend, arch * 4 * share * (1 - share));
  }
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    joints[last].copy(target);
    for (let i = last - 1; i > 0; i--) tether(joints[i], joints[i + 1], lengths[i]);
    for (let i = 1; i <= last; i++) tether(joints[i], joints[i - 1], lengths[i - 1]);
    if (joints[last].distanceTo(target) < CLOSE_ENOUGH * total) return;
  }
}
