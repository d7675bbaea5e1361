import { Vector3, type Camera, type Matrix4 } from 'three';
import { clamp, lerp, type Point, type Vec3 } from '../../math/vector.js';
import { mapPixel, type Relief } from './drawing/relief.js';

/** The pairs of a frustum's corners that an edge joins. Each bit of a corner's index is one axis. */
const EDGES = [0, 1, 2, 3, 4, 5, 6, 7].flatMap((from) =>
  [1, 2, 4].filter((bit) => !(from & bit)).map((bit) => [from, from | bit]),
);

const point = new Vector3();

/** What a camera sees of a map's plane, in the map's pixels. */
export class ViewOfMap {
  /**
   * The point at the centre of the view. If the view's axis misses the plane, this is the point under the axis's far
   * end.
   */
  readonly centre: Point;
  readonly #corners: readonly Vec3[];

  /** @param toModel - The transform from world space to model space. */
  constructor(eye: Camera, toModel: Matrix4, relief: Relief) {
    const pixelAt = (x: number, y: number, z: number): Vec3 =>
      mapPixel(relief, point.set(x, y, z).unproject(eye).applyMatrix4(toModel));
    this.#corners = Array.from({ length: 8 }, (_, i) => pixelAt(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1));
    const [near, far] = [pixelAt(0, 0, -1), pixelAt(0, 0, 1)];
    const share = near.z / (near.z - far.z);
    this.centre = lerp(near, far, share >= 0 ? clamp(share, 0, 1) : 1);
  }

  /** The corners of the visible part of the plane at height `out` above the map. Empty if none of it is visible. */
  outline(out: number): Point[] {
    return EDGES.flatMap(([a, b]) => {
      const [from, to] = [this.#corners[a], this.#corners[b]];
      const share = (out - from.z) / (to.z - from.z);
      return share >= 0 && share <= 1 ? lerp(from, to, share) : [];
    });
  }
}
