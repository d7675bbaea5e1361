// The hero's skeleton, in metres. It stands on y = 0 and faces +Z, and no bone is turned at rest.
import { Vector3 } from 'three';

export const SIDES = { L: 1, R: -1 };
export const LEG = { apart: 0.125, hip: 0.86, knee: 0.47, ankle: 0.11, heel: -0.08, toe: 0.2 };
export const ARM = { out: 0.285, shoulder: 1.29, elbow: 1.04, wrist: 0.81 };

const limbs = Object.entries(SIDES).flatMap(([side, x]) => [
  [`UpperArm.${side}`, 'Chest', x * ARM.out, ARM.shoulder, 0],
  [`Forearm.${side}`, `UpperArm.${side}`, x * ARM.out, ARM.elbow, 0],
  [`Hand.${side}`, `Forearm.${side}`, x * ARM.out, ARM.wrist, 0],
  [`Thigh.${side}`, 'Hips', x * LEG.apart, LEG.hip, 0],
  [`Shin.${side}`, `Thigh.${side}`, x * LEG.apart, LEG.knee, 0],
  [`Foot.${side}`, `Shin.${side}`, x * LEG.apart, LEG.ankle, 0],
  [`Toe.${side}`, `Foot.${side}`, x * LEG.apart, 0, LEG.toe],
]);

/** Parents first, each with its position in the model. */
export const BONES = [
  ['Hips', null, 0, LEG.hip, 0],
  ['Chest', 'Hips', 0, 1.04, 0],
  ['Head', 'Chest', 0, 1.38, 0],
  ['Antenna', 'Chest', 0.13, 1.38, -0.25],
  ...limbs,
].map(([name, parent, x, y, z]) => ({ name, parent, at: new Vector3(x, y, z) }));

export const boneIndex = (name) => BONES.findIndex((bone) => bone.name === name);
