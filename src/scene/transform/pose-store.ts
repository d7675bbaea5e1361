import type { Pose } from '../../math/pose.js';

/** The numbers in one pose: position, rotation and scale. */
const POSE = 10;
/** Where each pose starts in a node's row: its world pose before the last step, its world pose, and its local pose. */
export const PREVIOUS = 0;
export const WORLD = POSE;
export const LOCAL = 2 * POSE;
export const ROW = 3 * POSE;
const ROWS_IN_A_PAGE = 128;

/** A node's place: an array, and the index at which its row starts. */
export type Row = readonly [poses: Float64Array, at: number];

/**
 * The poses of one stage's nodes, in typed arrays. JavaScript engines box each number in an object, and loading those
 * for thousands of bodies costs more than all the arithmetic. It grows by pages, so that a row never moves.
 */
export class PoseStore {
  readonly #free: Row[] = [];

  take(): Row {
    if (!this.#free.length) {
      const page = new Float64Array(ROWS_IN_A_PAGE * ROW);
      for (let row = ROWS_IN_A_PAGE; row--;) this.#free.push([page, row * ROW]);
    }
    return this.#free.pop() as Row;
  }

  release(row: Row): void {
    this.#free.push(row);
  }
}

export function writePose({ position, rotation, scale }: Pose, poses: Float64Array, at: number): void {
  poses[at] = position.x;
  poses[at + 1] = position.y;
  poses[at + 2] = position.z;
  poses[at + 3] = rotation.x;
  poses[at + 4] = rotation.y;
  poses[at + 5] = rotation.z;
  poses[at + 6] = rotation.w;
  poses[at + 7] = scale.x;
  poses[at + 8] = scale.y;
  poses[at + 9] = scale.z;
}

export function readPose(poses: Float64Array, at: number, out: Pose): Pose {
  const { position, rotation, scale } = out;
  position.x = poses[at];
  position.y = poses[at + 1];
  position.z = poses[at + 2];
  rotation.x = poses[at + 3];
  rotation.y = poses[at + 4];
  rotation.z = poses[at + 5];
  rotation.w = poses[at + 6];
  scale.x = poses[at + 7];
  scale.y = poses[at + 8];
  scale.z = poses[at + 9];
  return out;
}

/** Copies a row's world pose over its previous one. */
export function keepAsPrevious(poses: Float64Array, at: number): void {
  for (let i = at; i < at + POSE; i++) poses[PREVIOUS + i] = poses[WORLD + i];
}

const between = new Float64Array(POSE);

/**
 * A row's pose between the previous step, at 0, and the latest, at 1. It rotates along the shorter arc.
 * @returns The numbers of one pose, in an array that the next call reuses.
 */
export function poseBetween(poses: Float64Array, at: number, t: number): Float64Array {
  const from = at + PREVIOUS;
  const to = at + WORLD;
  if (t >= 1) {
    for (let i = 0; i < POSE; i++) between[i] = poses[to + i];
    return between;
  }
  for (let i = 0; i < 3; i++) {
    between[i] = poses[from + i] + (poses[to + i] - poses[from + i]) * t;
    between[7 + i] = poses[from + 7 + i] + (poses[to + 7 + i] - poses[from + 7 + i]) * t;
  }
  let alike = 0;
  for (let i = 3; i < 7; i++) alike += poses[from + i] * poses[to + i];
  const toward = alike < 0 ? -t : t;
  const x = poses[from + 3] * (1 - t) + poses[to + 3] * toward;
  const y = poses[from + 4] * (1 - t) + poses[to + 4] * toward;
  const z = poses[from + 5] * (1 - t) + poses[to + 5] * toward;
  const w = poses[from + 6] * (1 - t) + poses[to + 6] * toward;
  const size = Math.sqrt(x * x + y * y + z * z + w * w);
  between[3] = x / size;
  between[4] = y / size;
  between[5] = z / size;
  between[6] = w / size;
  return between;
}
