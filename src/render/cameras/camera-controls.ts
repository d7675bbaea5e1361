import type { Runtime } from '../../core/runtime/runtime.js';
import { isPlaying } from '../../input/actions/presses.js';
import { Attention } from '../../input/attention.js';
import { ZERO, type Point } from '../../math/vector.js';
import { canCapture } from '../picking/pointer-capture.js';
import { normalizedPointOf } from '../picking/screen-ray.js';
import { View } from '../renderer/view.js';
import type { CameraRig } from './camera-rig.js';
import { EdgePan } from './edge-pan.js';

export { Pan } from './pan.js';

const DEGREES_PER_PIXEL = { drag: 0.35, locked: 0.12 };
/** The wheel movement, in pixels, that roughly doubles the distance. */
const WHEEL_PIXELS = 500;
const PIXELS_PER_LINE = 16;
/** Milliseconds after a click on a button within which the game's return to play locks the mouse. */
const RELOCK_TIME = 1000;

interface Drag {
  readonly rig: CameraRig;
  /** The bit in `buttons` of the button that began it. */
  readonly bit: number;
  /** In fractions of the stage. */
  at: Point;
}

const panOf = ({ element, pan }: CameraRig): CameraRig['pan'] => (element.mode === 'pan' ? pan : null);
const between = (a: Point, b: Point): Point => ({ x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 });

/** Moves the stage's cameras in response to drags, pinches, the wheel and a locked mouse. */
export class CameraControls {
  readonly #runtime: Runtime;
  readonly #view: View;
  readonly #surface: HTMLElement;
  readonly #drags = new Map<number, Drag>();
  /** The first-person camera that has the pointer lock. */
  #locked: CameraRig | null = null;
  #pointerType = '';
  /** When the mouse last clicked a control in a title, a menu or an ending. */
  #clickedAt = -Infinity;
  /** Whether a pan camera is shown. */
  #pans = false;

  /** @param rigAt - Returns the camera under a pointer, if the player may rotate or pan it. */
  constructor(runtime: Runtime, rigAt: (event: MouseEvent) => CameraRig | null) {
    const { stage, signal } = (this.#runtime = runtime);
    const view = (this.#view = runtime.system(View));
    const surface = (this.#surface = view.holder as HTMLElement);
    const on = <Type extends keyof HTMLElementEventMap>(
      type: Type,
      listener: (event: HTMLElementEventMap[Type]) => void,
    ): void => surface.addEventListener(type, listener, { signal, passive: type !== 'wheel' });

    on('pointerdown', (event) => this.#startDrag(event, rigAt(event)));
    const edges = new EdgePan(view, signal);
    on('pointermove', (event) => {
      this.#move(event);
      // A button is down in a drag, which must not be disturbed.
      if (event.pointerType === 'mouse' && !event.buttons && this.#pans)
        edges.hover(rigAt(event), this.#pointOf(event));
    });
    for (const type of ['pointerleave', 'pointerdown'] as const) on(type, () => edges.hover(null, ZERO));
    on('pointerup', (event) => {
      const rig = this.#drags.get(event.pointerId)?.rig;
      this.#drags.delete(event.pointerId);
      if (rig?.element.mode === 'first-person' && this.#pointerType === 'mouse' && event.isTrusted) this.#lock(rig);
    });
    on('pointercancel', ({ pointerId }) => this.#drags.delete(pointerId));
    on('wheel', (event) => {
      const rig = rigAt(event);
      if (!rig || (rig.element.mode !== 'orbit' && !panOf(rig))) return;
      event.preventDefault();
      const amount = (event.deltaY * [1, PIXELS_PER_LINE, view.height][event.deltaMode]) / WHEEL_PIXELS;
      this.#zoom(rig, this.#pointOf(event), amount > 0 ? 1 + amount : 1 / (1 - amount));
    });
    const onClick = ({ isTrusted, detail, timeStamp }: MouseEvent): void => {
      if (isTrusted && detail && this.#pointerType === 'mouse' && !this.#mayLock) this.#clickedAt = timeStamp;
    };
    stage.addEventListener('click', onClick, { signal, capture: true });
    for (const type of ['pointerdown', 'pointermove', 'pointerup', 'pointercancel'] as const)
      stage.addEventListener(type, (event) => this.#onStagePointer(event, rigAt), { signal, capture: true });
    signal.addEventListener('abort', () => this.keepOnly([]));
  }

  /**
   * Ends the drags of all cameras except `rigs`, and releases the pointer lock once its first-person view has ended.
   * A click that starts or resumes the game takes the lock.
   */
  keepOnly(rigs: readonly CameraRig[]): void {
    this.#pans = rigs.some(panOf);
    for (const [id, { rig }] of this.#drags) if (!rigs.includes(rig)) this.#drags.delete(id);
    const eyes = rigs.find(({ element }) => element.mode === 'first-person');
    if (eyes && this.#mayLock && performance.now() - this.#clickedAt < RELOCK_TIME) this.#lock(eyes);
    // Another first-person camera, such as a scope, takes the lock over.
    if (this.#locked && eyes && !rigs.includes(this.#locked)) this.#locked = eyes;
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

  /** A panel's buttons need the mouse to stay free. */
  get #mayLock(): boolean {
    return isPlaying(this.#runtime) && !this.#runtime.existing(Attention)?.padTaken;
  }

  /** In first person, a finger on a `<touch-button>` also turns the view, so that one thumb can aim and fire. */
  #onStagePointer(event: PointerEvent, rigAt: (event: MouseEvent) => CameraRig | null): void {
    const { type, target, pointerId } = event;
    if (type === 'pointerdown') this.#pointerType = event.pointerType;
    if (!(target as Element).closest('touch-button')) return;
    const rig = type === 'pointerdown' ? rigAt(event) : null;
    if (rig?.element.mode === 'first-person') this.#drags.set(pointerId, { rig, bit: 1, at: this.#pointOf(event) });
    else if (type === 'pointermove') this.#move(event);
    else this.#drags.delete(pointerId);
  }

  #startDrag(event: PointerEvent, rig: CameraRig | null): void {
    const { pointerId, button } = event;
    // The middle button pans too, as in strategy games.
    if (!rig || (button !== 0 && !(button === 1 && panOf(rig))) || this.#hasLock) return;
    this.#drags.set(pointerId, { rig, bit: button ? 4 : 1, at: this.#pointOf(event) });
    if (canCapture(this.#surface, event)) this.#surface.setPointerCapture(pointerId);
  }

  #move(event: PointerEvent): void {
    const { pointerId, movementX, movementY, isTrusted, buttons } = event;
    if (this.#locked && this.#hasLock) {
      this.#turn(this.#locked, movementX, movementY, DEGREES_PER_PIXEL.locked);
      return;
    }
    // The browser sends no `pointerup` when one of its menus opens, or while another button is still down.
    if (isTrusted && !(buttons & (this.#drags.get(pointerId)?.bit ?? 0))) this.#drags.delete(pointerId);
    const drag = this.#drags.get(pointerId);
    if (!drag) return;
    const { rig, at: from } = drag;
    const to = (drag.at = this.#pointOf(event));
    const { width, height } = this.#view;
    const other = [...this.#drags.values()].find((each) => each !== drag && each.rig === rig)?.at;
    const pan = panOf(rig);
    if (other && rig.element.mode !== 'first-person') {
      const [before, after] = [from, to].map(({ x, y }) => Math.hypot((x - other.x) * width, (y - other.y) * height));
      pan?.drag(between(from, other), between(to, other));
      if (before && after) this.#zoom(rig, between(to, other), before / after);
    } else if (pan) pan.drag(from, to);
    else this.#turn(rig, (to.x - from.x) * width, (to.y - from.y) * height, DEGREES_PER_PIXEL.drag);
  }

  #zoom(rig: CameraRig, point: Point, factor: number): void {
    if (rig.element.mode === 'orbit') rig.zoomBy(factor);
    else panOf(rig)?.zoomAt(point, factor);
  }

  #pointOf({ clientX, clientY }: MouseEvent): Point {
    return normalizedPointOf(this.#view, clientX, clientY) ?? ZERO;
  }

  #turn({ orbit, element }: CameraRig, x: number, y: number, rate: number): void {
    orbit.turn(x * rate * element.lookSpeed, y * rate * element.lookSpeed);
  }

  /** Requests pointer lock. Dragging still works where it is refused (a sandboxed frame) or missing (an iPhone). */
  #lock(rig: CameraRig): void {
    if (!this.#mayLock) return;
    this.#clickedAt = -Infinity;
    this.#locked = rig;
    Promise.resolve((this.#surface as Partial<HTMLElement>).requestPointerLock?.()).catch(() => undefined);
  }
}
