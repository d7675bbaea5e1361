import { PER_NODE, POSITION, ROTATION, SCALE, type Skeleton, type SkeletonPose } from './skeleton.js';

/** A column-major 4 × 4 matrix, as three's are. */
const local = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];

/** Writes the product of two matrices whose last rows are 0 0 0 1. */
export function multiplyAffine(a: Float32Array, at: number, b: readonly number[], out: Float32Array, to: number): void {
  for (let row = 0; row < 3; row++) {
    const x = a[at + row];
    const y = a[at + row + 4];
    const z = a[at + row + 8];
    out[to + row] = x * b[0] + y * b[1] + z * b[2];
    out[to + row + 4] = x * b[4] + y * b[5] + z * b[6];
    out[to + row + 8] = x * b[8] + y * b[9] + z * b[10];
    out[to + row + 12] = x * b[12] + y * b[13] + z * b[14] + a[at + row + 12];
  }
  out[to + 15] = 1;
}

/** Writes each node's matrix in model space, in one pass and without three's objects. It is only for drawing. */
export function writeNodeMatrices({ parents }: Skeleton, pose: SkeletonPose, out: Float32Array): void {
  for (let node = 0; node < parents.length; node++) {
    const at = node * PER_NODE;
    const x = pose[at + ROTATION];
    const y = pose[at + ROTATION + 1];
    const z = pose[at + ROTATION + 2];
    const w = pose[at + ROTATION + 3];
    const width = pose[at + SCALE];
    const height = pose[at + SCALE + 1];
    const depth = pose[at + SCALE + 2];
    local[0] = (1 - 2 * (y * y + z * z)) * width;
    local[1] = 2 * (x * y + w * z) * width;
    local[2] = 2 * (x * z - w * y) * width;
    local[4] = 2 * (x * y - w * z) * height;
    local[5] = (1 - 2 * (x * x + z * z)) * height;
    local[6] = 2 * (y * z + w * x) * height;
    local[8] = 2 * (x * z + w * y) * depth;
    local[9] = 2 * (y * z - w * x) * depth;
    local[10] = (1 - 2 * (x * x + y * y)) * depth;
    local[12] = pose[at + POSITION];
    local[13] = pose[at + POSITION + 1];
    local[14] = pose[at + POSITION + 2];
    if (parents[node] < 0) out.set(local, node * 16);
    else multiplyAffine(out, parents[node] * 16, local, out, node * 16);
  }
}
