import { eulerFacing, fromEuler, type Rotation } from '../../math/rotation.js';
import { clamp, vec3, type Point, type Vector } from '../../math/vector.js';

/** Short of straight up and down, where a drag would spin the view. */
const STEEPEST = 89;
const ZOOM = { nearest: 0.05, farthest: 20 };
const STILL: Point = { x: 0, y: 0 };

/** How far the player has turned and zoomed a camera from where it began. */
export class Orbit {
  /** The distance as a share of the starting one. */
  zoom = 1;
  #yaw = 0;
  #pitch = 0;
  /** Degrees that a stick turned it in the last step, which a frame within that step has not all seen. */
  #stride = STILL;

  /** @param back - The way that the camera's back pointed when it began. */
  rotationFrom(back: Vector, alpha: number): Rotation {
    const start = eulerFacing(back);
    const limit = Math.max(STEEPEST, Math.abs(start.x));
    const pitch = clamp(start.x + this.#pitch, -limit, limit);
    const unseen = 1 - alpha;
    const shown = Math.abs(pitch) < limit ? clamp(pitch + this.#stride.y * unseen, -limit, limit) : pitch;
    this.#pitch = pitch - start.x;
    return fromEuler(vec3(shown, start.y + this.#yaw + this.#stride.x * unseen, 0));
  }

  /** Turns the view so many degrees right and down. */
  turn(right: number, down: number): void {
    this.#yaw -= right;
    this.#pitch -= down;
  }

  /** As `turn`, over the step that is being taken. */
  steer(right: number, down: number): void {
    this.turn(right, down);
    this.#stride = right || down ? { x: right, y: down } : STILL;
  }

  zoomBy(factor: number): void {
    this.zoom = clamp(this.zoom * factor, ZOOM.nearest, ZOOM.farthest);
  }

  reset(): void {
    this.zoom = 1;
    this.#yaw = this.#pitch = 0;
    this.#stride = STILL;
  }
}
