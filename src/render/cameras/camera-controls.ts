import { ZERO, type Point } from '../../math/vector.js';
import { canCapture } from '../picking/pointer-capture.js';
import { normalizedPointOf } from '../picking/screen-ray.js';
import type { View } from '../renderer/view.js';
import type { CameraRig } from './camera-rig.js';

const DEGREES_PER_PIXEL = { drag: 0.35, locked: 0.12 };
/** The wheel movement, in pixels, that roughly doubles the distance. */
const WHEEL_PIXELS = 500;
const PIXELS_PER_LINE = 16;

interface Drag {
  readonly rig: CameraRig;
  /** In the stage's own CSS pixels. */
  x: number;
  y: number;
}

/** Moves the stage's cameras in response to drags, pinches, the wheel and a locked mouse. */
export class CameraControls {
  readonly #view: View;
  readonly #surface: HTMLElement;
  readonly #drags = new Map<number, Drag>();
  /** The first-person camera that has the pointer lock. */
  #locked: CameraRig | null = null;
  #pointerType = '';

  /** @param rigAt - Returns the camera under a pointer, if the player may rotate it. */
  constructor(view: View, rigAt: (event: MouseEvent) => CameraRig | null, signal: AbortSignal) {
    this.#view = view;
    const surface = (this.#surface = view.holder as HTMLElement);
    const on = <Type extends keyof HTMLElementEventMap>(
      type: Type,
      listener: (event: HTMLElementEventMap[Type]) => void,
    ): void => surface.addEventListener(type, listener, { signal, passive: type !== 'wheel' });

    on('pointerdown', (event) => this.#startDrag(event, rigAt(event)));
    on('pointermove', (event) => this.#move(event));
    on('pointerup', (event) => {
      const rig = this.#drags.get(event.pointerId)?.rig;
      this.#drags.delete(event.pointerId);
      if (rig?.element.mode === 'first-person' && this.#pointerType === 'mouse' && event.isTrusted) this.#lock(rig);
    });
    on('pointercancel', ({ pointerId }) => this.#drags.delete(pointerId));
    on('wheel', (event) => {
      const rig = rigAt(event);
      if (rig?.element.mode !== 'orbit') return;
      event.preventDefault();
      const amount = (event.deltaY * [1, PIXELS_PER_LINE, view.height][event.deltaMode]) / WHEEL_PIXELS;
      rig.orbit.zoomBy(amount > 0 ? 1 + amount : 1 / (1 - amount));
    });
    signal.addEventListener('abort', () => this.keepOnly([]));
  }

  /**
   * Ends the drags of all cameras except `rigs`, and releases the pointer lock once its first-person view has ended.
   */
  keepOnly(rigs: readonly CameraRig[]): void {
    for (const [id, { rig }] of this.#drags) if (!rigs.includes(rig)) this.#drags.delete(id);
    const locked = this.#locked;
    if (!locked || !this.#hasLock) return;
    const { mode, runtime } = locked.element;
    if (!rigs.includes(locked) || mode !== 'first-person' || runtime.stage.paused) {
      this.#surface.ownerDocument.exitPointerLock();
      this.#locked = null;
    }
  }

  get #hasLock(): boolean {
    return (this.#surface.getRootNode() as ShadowRoot).pointerLockElement === this.#surface;
  }

  #startDrag(event: PointerEvent, rig: CameraRig | null): void {
    const { pointerId, pointerType, button } = event;
    if (!rig || button !== 0 || this.#hasLock) return;
    this.#pointerType = pointerType;
    this.#drags.set(pointerId, { rig, ...this.#pixelOf(event) });
    if (canCapture(this.#surface, event)) this.#surface.setPointerCapture(pointerId);
  }

  #move(event: PointerEvent): void {
    const { pointerId, movementX, movementY, isTrusted, buttons } = event;
    if (this.#locked && this.#hasLock) {
      this.#turn(this.#locked, movementX, movementY, DEGREES_PER_PIXEL.locked);
      return;
    }
    // The browser sends no `pointerup` when one of its menus opens, or while another button is still down.
    if (isTrusted && !(buttons & 1)) this.#drags.delete(pointerId);
    const drag = this.#drags.get(pointerId);
    if (!drag) return;
    const { x, y } = this.#pixelOf(event);
    const other = [...this.#drags.values()].find((each) => each !== drag && each.rig === drag.rig);
    if (!other) this.#turn(drag.rig, x - drag.x, y - drag.y, DEGREES_PER_PIXEL.drag);
    else if (drag.rig.element.mode === 'orbit') {
      const [before, after] = [Math.hypot(drag.x - other.x, drag.y - other.y), Math.hypot(x - other.x, y - other.y)];
      if (before && after) drag.rig.orbit.zoomBy(before / after);
    }
    Object.assign(drag, { x, y });
  }

  #pixelOf({ clientX, clientY }: PointerEvent): Point {
    const view = this.#view;
    const { x, y } = normalizedPointOf(view, clientX, clientY) ?? ZERO;
    return { x: x * view.width, y: y * view.height };
  }

  #turn({ orbit, element }: CameraRig, x: number, y: number, rate: number): void {
    orbit.turn(x * rate * element.lookSpeed, y * rate * element.lookSpeed);
  }

  /** Requests pointer lock. Dragging still works where it is refused (a sandboxed frame) or missing (an iPhone). */
  #lock(rig: CameraRig): void {
    if (rig.element.runtime.stage.paused) return;
    this.#locked = rig;
    Promise.resolve((this.#surface as Partial<HTMLElement>).requestPointerLock?.()).catch(() => undefined);
  }
}
