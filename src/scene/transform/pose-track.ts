import type { Pose } from '../../math/pose.js';

/**
 * The last two poses of a moving node, as a flat array of numbers. JavaScript engines box each number in an object, and
 * loading those for thousands of bodies costs more than all the arithmetic. An array's numbers are contiguous.
 */
export type PoseTrack = number[];

/** The numbers in one pose: position, rotation and scale. */
const POSE = 10;
/** Where each pose starts. */
export const FROM = 0;
export const TO = POSE;

export function newPoseTrack(): PoseTrack {
  // A literal with a fraction makes a packed array of doubles, with no spare capacity.
  return [0.5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0];
}

export function writePose({ position, rotation, scale }: Pose, track: PoseTrack, at: number): void {
  track[at] = position.x;
  track[at + 1] = position.y;
  track[at + 2] = position.z;
  track[at + 3] = rotation.x;
  track[at + 4] = rotation.y;
  track[at + 5] = rotation.z;
  track[at + 6] = rotation.w;
  track[at + 7] = scale.x;
  track[at + 8] = scale.y;
  track[at + 9] = scale.z;
}

/** The newer pose. */
export function readPose(track: PoseTrack, out: Pose): Pose {
  const { position, rotation, scale } = out;
  position.x = track[TO];
  position.y = track[TO + 1];
  position.z = track[TO + 2];
  rotation.x = track[TO + 3];
  rotation.y = track[TO + 4];
  rotation.z = track[TO + 5];
  rotation.w = track[TO + 6];
  scale.x = track[TO + 7];
  scale.y = track[TO + 8];
  scale.z = track[TO + 9];
  return out;
}

/** Copies the newer pose over the older. */
export function snapToNewest(track: PoseTrack): void {
  for (let i = 0; i < POSE; i++) track[FROM + i] = track[TO + i];
}

/** Interpolates from the older pose to the newer, rotating along the shorter arc. */
export function poseBetween(track: PoseTrack, t: number, out: Pose): Pose {
  const { position, rotation, scale } = out;
  position.x = track[0] + (track[TO] - track[0]) * t;
  position.y = track[1] + (track[TO + 1] - track[1]) * t;
  position.z = track[2] + (track[TO + 2] - track[2]) * t;
  scale.x = track[7] + (track[TO + 7] - track[7]) * t;
  scale.y = track[8] + (track[TO + 8] - track[8]) * t;
  scale.z = track[9] + (track[TO + 9] - track[9]) * t;
  let alike = 0;
  for (let i = 3; i < 7; i++) alike += track[i] * track[TO + i];
  const toward = alike < 0 ? -t : t;
  const x = track[3] * (1 - t) + track[TO + 3] * toward;
  const y = track[4] * (1 - t) + track[TO + 4] * toward;
  const z = track[5] * (1 - t) + track[TO + 5] * toward;
  const w = track[6] * (1 - t) + track[TO + 6] * toward;
  const size = Math.sqrt(x * x + y * y + z * z + w * w);
  rotation.x = x / size;
  rotation.y = y / size;
  rotation.z = z / size;
  rotation.w = w / size;
  return out;
}
