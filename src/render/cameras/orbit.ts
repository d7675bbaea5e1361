import { eulerFacing, fromEuler, type Rotation } from '../../math/rotation.js';
import { clamp, vec3, type Point, type Vector } from '../../math/vector.js';

/** The pitch limit in degrees. At 90, a drag would spin the view. */
const MAX_PITCH = 89;
const STILL: Point = { x: 0, y: 0 };

/** The rotation and zoom that the player has added to a camera's starting pose. */
export class Orbit {
  /** The distance, as a multiple of the starting distance. */
  zoom = 1;
  #yaw = 0;
  #pitch = 0;
  /** Degrees that a stick rotated the camera in the last step. Frames interpolate across them. */
  #lastStep = STILL;

  /** @param back - The camera's starting backward direction. */
  rotationFrom(back: Vector, alpha: number): Rotation {
    const start = eulerFacing(back);
    const limit = Math.max(MAX_PITCH, Math.abs(start.x));
    const pitch = clamp(start.x + this.#pitch, -limit, limit);
    const remaining = 1 - alpha;
    const shown = Math.abs(pitch) < limit ? clamp(pitch + this.#lastStep.y * remaining, -limit, limit) : pitch;
    this.#pitch = pitch - start.x;
    return fromEuler(vec3(shown, start.y + this.#yaw + this.#lastStep.x * remaining, 0));
  }

  /** Rotates the view right and down, in degrees. */
  turn(right: number, down: number): void {
    this.#yaw -= right;
    this.#pitch -= down;
  }

  /** Like `turn`, but interpolated over the current step. */
  steer(right: number, down: number): void {
    this.turn(right, down);
    this.#lastStep = right || down ? { x: right, y: down } : STILL;
  }

  reset(): void {
    this.zoom = 1;
    this.#yaw = this.#pitch = 0;
    this.#lastStep = STILL;
  }
}
