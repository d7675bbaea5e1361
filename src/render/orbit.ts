import { eulerFacing, fromEuler, rotate } from '../math/rotation.js';
import { NOSE, addScaled, clamp, length, vec3, type Vector } from '../math/vector.js';

const DEGREES_PER_PIXEL = 0.35;
/** Short of straight up and down, where a drag would spin the view. */
const STEEPEST = 89;
/** Pixels of wheel that double the distance, roughly. */
const WHEEL_PIXELS = 500;
const PIXELS_PER_LINE = 16;
const ZOOM = { nearest: 0.05, farthest: 20 };

/** How far the player has turned and zoomed an orbit camera from where it began. */
export class Orbit {
  /** The distance as a share of the starting one. */
  zoom = 1;
  #yaw = 0;
  #pitch = 0;

  /** @param offset - From the centre to where the camera began. */
  positionAround(centre: Vector, offset: Vector): Vector {
    const start = eulerFacing(offset);
    const limit = Math.max(STEEPEST, Math.abs(start.x));
    this.#pitch = clamp(start.x + this.#pitch, -limit, limit) - start.x;
    const direction = rotate(NOSE, fromEuler(vec3(start.x + this.#pitch, start.y + this.#yaw, 0)));
    return addScaled(centre, direction, length(offset) * this.zoom);
  }

  drag(x: number, y: number): void {
    this.#yaw -= x * DEGREES_PER_PIXEL;
    this.#pitch -= y * DEGREES_PER_PIXEL;
  }

  zoomBy(factor: number): void {
    this.zoom = clamp(this.zoom * factor, ZOOM.nearest, ZOOM.farthest);
  }
}

/** Turns drags, pinches and the wheel on `surface` into moves of whichever orbit `current` gives. */
export function listenForOrbit(surface: HTMLElement, current: () => Orbit | null, signal: AbortSignal): void {
  const pointers = new Map<number, { x: number; y: number }>();
  const spread = (): number => {
    const [a, b] = pointers.values();
    return length(vec3(a.x - b.x, a.y - b.y));
  };
  const on = <Type extends keyof HTMLElementEventMap>(
    type: Type,
    listener: (event: HTMLElementEventMap[Type]) => void,
  ): void => surface.addEventListener(type, listener, { signal, passive: type !== 'wheel' });

  on('pointerdown', ({ pointerId, clientX: x, clientY: y, button, isTrusted }) => {
    if (!current() || button !== 0) return;
    pointers.set(pointerId, { x, y });
    // A pointer that a script made up cannot be captured.
    if (isTrusted) surface.setPointerCapture(pointerId);
  });
  on('pointermove', ({ pointerId, clientX: x, clientY: y }) => {
    const last = pointers.get(pointerId);
    if (!last) return;
    const before = pointers.size === 2 ? spread() : 0;
    pointers.set(pointerId, { x, y });
    if (pointers.size === 1) current()?.drag(x - last.x, y - last.y);
    else if (before && spread()) current()?.zoomBy(before / spread());
  });
  on('pointerup', ({ pointerId }) => pointers.delete(pointerId));
  on('pointercancel', ({ pointerId }) => pointers.delete(pointerId));
  on('wheel', (event) => {
    const orbit = current();
    if (!orbit) return;
    event.preventDefault();
    const amount = (event.deltaY * (event.deltaMode ? PIXELS_PER_LINE : 1)) / WHEEL_PIXELS;
    orbit.zoomBy(amount > 0 ? 1 + amount : 1 / (1 - amount));
  });
}
