import { Quaternion, Vector3 } from 'three';
import { indexOfName, describeMissingName } from '../names.js';
import { PER_NODE, POSITION, ROTATION, type SkeletonPose, type Skeleton } from '../skeleton/skeleton.js';
import type { IkChain } from './ik-chain.js';
import { solveFabrik, solveTwoBone } from './solvers.js';

/** A knee within this fraction of the thigh's length of the straight line has no defined bend plane. */
const STRAIGHT = 0.02;

/** The nodes from a chain's root to its tip. If they cannot be found, reports a problem and returns null. */
function bonesOf({ root, tip, elementRecord }: IkChain, { names, parents }: Skeleton): number[] | null {
  const find = (attribute: string, typed: string): number => {
    const node = indexOfName(names, typed);
    if (node < 0) elementRecord.report({ attribute, text: describeMissingName('bone', typed, names) });
    return node;
  };
  if (tip === null)
    elementRecord.report({ attribute: 'tip', text: 'expected the name of the bone that reaches; ignoring the chain.' });
  const [first, last] = [root === null ? null : find('root', root), tip === null ? -1 : find('tip', tip)];
  if (first === -1 || last < 0) return null;
  const line: number[] = [];
  for (let node = last; node > 0; node = parents[node]) line.unshift(node);
  const bones = first === null ? line.slice(-3) : line.includes(first) ? line.slice(line.indexOf(first)) : [];
  if (bones.length > 1) return bones;
  const above = line
    .slice(0, -1)
    .map((node) => `"${names[node]}"`)
    .join(', ');
  elementRecord.report({
    attribute: 'root',
    value: root ?? undefined,
    text: `expected a bone above "${tip}", which has ${above || 'none'}; ignoring the chain.`,
  });
  return null;
}

/** The bones of one `<ik-chain>`. All points are in the model's space. */
export class Limb {
  readonly element: IkChain;
  readonly bones: readonly number[];
  readonly tip: number;
  readonly skeleton: Skeleton;

  private constructor(element: IkChain, skeleton: Skeleton, bones: readonly number[]) {
    this.element = element;
    this.skeleton = skeleton;
    this.bones = bones;
    this.tip = bones[bones.length - 1];
  }

  static of(element: IkChain, skeleton: Skeleton): Limb | null {
    const bones = bonesOf(element, skeleton);
    return bones && new Limb(element, skeleton, bones);
  }

  lengthIn(pose: SkeletonPose): number {
    const joints = this.bones.map((node) => this.skeleton.pointOf(pose, node));
    return joints.slice(1).reduce((total, joint, i) => total + joint.distanceTo(joints[i]), 0);
  }

  /** Turns the bones so that the tip reaches for a target. */
  reach(pose: SkeletonPose, target: Vector3, pole: Vector3 | null): void {
    const { skeleton, bones: all, tip } = this;
    const twoBone =
      all.length > 2 && (this.element.solver ?? (all.length === 3 ? 'two-bone' : 'fabrik')) === 'two-bone';
    // Any others, such as twist bones, keep their pose.
    const bones = twoBone ? [all[0], all[all.length >> 1], tip] : all;
    const joints = bones.map((node) => skeleton.pointOf(pose, node));
    (twoBone ? solveTwoBone : solveFabrik)(joints, target, pole);
    if (twoBone) this.#swivel(pose, bones[1], joints);
    for (let i = 1; i < bones.length; i++) this.#turn(pose, bones[i - 1], skeleton.pointOf(pose, bones[i]), joints[i]);
  }

  /** Sets the tip's rotation in model space. */
  turnTip(pose: SkeletonPose, rotation: Quaternion): void {
    const { skeleton, tip } = this;
    const inParent = skeleton.rotationOf(pose, skeleton.parents[tip]).invert().multiply(rotation);
    inParent.toArray(pose, tip * PER_NODE + ROTATION);
  }

  /** Turns the limb as a whole into the plane that it will bend in, so that a knee stays a hinge and does not twist. */
  #swivel(pose: SkeletonPose, knee: number, joints: readonly Vector3[]): void {
    const { skeleton, bones, tip } = this;
    const [root, end] = [joints[0], joints[joints.length - 1]];
    this.#turn(pose, bones[0], skeleton.pointOf(pose, tip), end);
    const axis = end.clone().sub(root).normalize();
    const [from, to] = [skeleton.pointOf(pose, knee), joints[1].clone()].map((at) => at.sub(root).projectOnPlane(axis));
    if (Math.min(from.length(), to.length()) < STRAIGHT * root.distanceTo(joints[1])) return;
    const ways = from.dot(to) < 0 ? [from, axis.cross(from), to] : [from, to];
    for (const way of ways) way.add(root);
    ways.slice(1).forEach((way, i) => this.#turn(pose, bones[0], ways[i], way));
  }

  /** Turns a bone about its origin, the short way, from pointing at one point to pointing at another. */
  #turn(pose: SkeletonPose, bone: number, from: Vector3, to: Vector3): void {
    const at = bone * PER_NODE;
    const toParent = this.skeleton.matrixOf(pose, this.skeleton.parents[bone]).invert();
    const origin = new Vector3().fromArray(pose, at + POSITION);
    const [start, end] = [from, to].map((point) => point.clone().applyMatrix4(toParent).sub(origin).normalize());
    if (!start.lengthSq() || !end.lengthSq()) return;
    const own = new Quaternion().fromArray(pose, at + ROTATION);
    new Quaternion()
      .setFromUnitVectors(start, end)
      .multiply(own)
      .normalize()
      .toArray(pose, at + ROTATION);
  }
}
