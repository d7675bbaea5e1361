import { relayedEvents } from '../../core/runtime/events.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import type { System } from '../../core/runtime/system.js';
import { isPlaying } from '../../input/actions/presses.js';
import { PointerButtons } from '../../input/devices/pointer-buttons.js';
import {
  NO_POINTER,
  type PointerInput,
  type PointerSource,
  type PointerState,
} from '../../input/devices/pointer-input.js';
import { InputSystem } from '../../input/input-system.js';
import { Planes } from '../../scene/transform/planes.js';
import type { Pane } from '../renderer/pane.js';
import { View } from '../renderer/view.js';
import { Picking } from './picking.js';
import { canCapture } from './pointer-capture.js';
import { PointerQueue } from './pointer-queue.js';
import { CLICK_SLOP, PointerTracker, type PointerHit } from './pointer-tracker.js';
import { lineOfSight, paneAt, rayThrough, normalizedPointOf } from './screen-ray.js';

const TYPES = ['pointerdown', 'pointermove', 'pointerup', 'pointercancel', 'click'] as const;
const COPIED = [
  ...['pointerId', 'pointerType', 'isPrimary', 'button', 'buttons', 'pressure'],
  ...['clientX', 'clientY', 'screenX', 'screenY', 'shiftKey', 'ctrlKey', 'altKey', 'metaKey'],
];
/** The bit in `buttons` for each `button`. */
const BITS = [1, 4, 2];

interface Pointer {
  readonly tracker: PointerTracker;
  /** The buttons held since a press on the canvas. */
  buttons: number;
  /** A drag stays in the pane where it began. */
  pane: Pane | null;
  /** Where a finger came down on a first-person view. It turns the view, and presses `primary` only if it is a tap. */
  looking?: PointerEvent | 'dragged';
}

/**
 * Listens to the browser's pointer events on the canvas. An event that hits a scene element does not bubble further.
 * The element's own event follows in the next step, so a listener gets each click once.
 */
export class PointerSystem implements System, PointerSource {
  static readonly id = 'pointers';
  state: PointerState = NO_POINTER;
  readonly #runtime: Runtime;
  readonly #view: View;
  readonly #picture: HTMLElement;
  readonly #buttons: PointerButtons;
  readonly #queue = new PointerQueue();
  readonly #pointers = new Map<number, Pointer>();
  /** The pointer that `state` describes. */
  #latest: Pointer | null = null;
  /** Whether the last press was on an element; null once the browser's click for it has come. */
  #pressHit: boolean | null = null;
  #lastEvent: Event | null = null;
  #framesSeen = 0;
  /** The tick of the last frame. */
  #tickSeen = -1;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    this.#view = runtime.system(View);
    const picture = (this.#picture = this.#view.holder as HTMLElement);
    const input = runtime.system(InputSystem);
    input.pointers = this;
    input.sources.add((this.#buttons = new PointerButtons(runtime, picture)));
    const { signal } = runtime;
    const page = picture.ownerDocument.defaultView;
    for (const type of TYPES) {
      // The window gets events first, including those outside the stage. It cannot see into a closed shadow root, so
      // listen on the canvas too.
      page?.addEventListener(type, (event) => this.#onEvent(event), { signal, capture: true });
      picture.addEventListener(type, (event) => this.#onPictureEvent(event), { signal });
    }
    picture.addEventListener('pointerleave', ({ pointerId }) => this.#forget(pointerId, false), { signal });
    picture.addEventListener('touchmove', (event) => this.#preventScroll(event), { signal, passive: false });
    page?.addEventListener('blur', () => this.#forgetAll(), { signal });
  }

  take(): readonly PointerInput[] {
    return this.#queue.take();
  }

  claim({ target, init }: PointerInput): void {
    const tracker = this.#pointers.get(init.pointerId ?? 0)?.tracker;
    if (tracker?.held === target) tracker.claimed = true;
  }

  /** Updates hover, since the scene and the camera may move under a still pointer. */
  draw(): void {
    this.#tickSeen = this.#runtime.tick;
    if (this.#runtime.stage.noInput) this.#forgetAll();
    if (this.#framesSeen !== this.#view.frames) {
      this.#framesSeen = this.#view.frames;
      for (const pointer of this.#pointers.values()) pointer.tracker.hover(this.#pick(pointer));
    }
    const target = this.#latest?.tracker.target;
    const cursor = target ? getComputedStyle(target).cursor.replace(/^auto$/, '') : '';
    if (this.#picture.style.cursor !== cursor) this.#picture.style.cursor = cursor;
  }

  #onPictureEvent(event: PointerEvent): void {
    this.#onEvent(event);
    if (relayedEvents.has(event)) event.stopPropagation();
  }

  #onEvent(event: PointerEvent): void {
    if (event === this.#lastEvent || 'ray' in event) return;
    const { stage } = this.#runtime;
    const path = event.composedPath();
    // A script can only dispatch on the stage, whereas the browser targets the canvas inside it.
    const direct = !event.isTrusted && path[0] === stage;
    const known = this.#pointers.get(event.pointerId);
    if (!direct && !path.includes(this.#picture) && !(known?.buttons && event.type !== 'click')) return;
    this.#lastEvent = event;
    if (stage.noInput || event.type === 'pointercancel') {
      if (known?.tracker.held) relayedEvents.add(event);
      this.#forget(event.pointerId, true);
      return;
    }
    this.#syncIfStepped();
    const claimed = known?.tracker.claimed && event.type === 'pointermove';
    if (!(event.type === 'click' ? this.#click(event) : this.#follow(event))) return;
    relayedEvents.add(event);
    // This also hides the event from the camera controls.
    if (claimed || direct) event.stopPropagation();
  }

  /** Tracks a pointer event, and returns whether it belongs to a scene element. */
  #follow(event: PointerEvent): boolean {
    const { type, pointerId, button, buttons } = event;
    const pointer = this.#pointers.get(pointerId) ?? this.#create();
    const { tracker } = pointer;
    this.#pointers.set(pointerId, pointer);
    // The browser sends no `pointerup` when one of its menus opens.
    if (tracker.held && (type === 'pointerdown' || (type === 'pointermove' && event.isTrusted && !buttons)))
      tracker.cancel();
    if (type === 'pointerdown') pointer.buttons = buttons || (BITS[button] ?? 0);
    else if (type === 'pointerup') pointer.buttons = 0;
    else if (pointer.buttons && event.isTrusted) pointer.buttons = buttons;
    if (type === 'pointerdown' || !this.#latest?.buttons) this.#latest = pointer;
    tracker.init = initOf(event);
    this.#watchLooking(pointer, event);
    this.#holdButtons();
    const pointerHit = this.#pick(pointer);
    if (!pointerHit) return false;
    if (type === 'pointerdown') tracker.down(pointerHit);
    else if (type === 'pointermove') tracker.move(pointerHit);
    else tracker.up(pointerHit);
    const hit = tracker.target !== null;
    if (type === 'pointerdown') {
      if (button === 0) this.#pressHit = hit;
      if (hit && canCapture(this.#picture, event)) this.#picture.setPointerCapture(pointerId);
    } else if (type === 'pointerup') {
      const after = this.#pick(pointer);
      if (event.pointerType === 'touch' || !this.#isOnPicture(event)) this.#forget(pointerId, false);
      else tracker.hover(after);
    }
    return hit;
  }

  #watchLooking(pointer: Pointer, event: PointerEvent): void {
    const { type, pointerType, clientX, clientY } = event;
    const { looking } = pointer;
    if (type === 'pointerdown' && pointerType === 'touch') {
      const at = normalizedPointOf(this.#view, clientX, clientY);
      const camera = at && paneAt(this.#view, at)?.camera;
      if (camera && Reflect.get(camera, 'mode') === 'first-person') pointer.looking = event;
    } else if (looking instanceof Event) {
      if (Math.hypot(clientX - looking.clientX, clientY - looking.clientY) > CLICK_SLOP.touch)
        pointer.looking = 'dragged';
      else if (type === 'pointerup') this.#buttons.hold(1);
    }
  }

  /**
   * Handles a DOM click. Trackers generate their own clicks, since the browser fires none for a second finger and fires
   * one after any drag. Only a script's click has no press before it.
   */
  #click(event: PointerEvent): boolean {
    const pressHit = this.#pressHit;
    this.#pressHit = null;
    if (pressHit !== null) return pressHit;
    const pointer = this.#create();
    this.#latest ??= pointer;
    pointer.tracker.init = initOf(event);
    const pointerHit = this.#pick(pointer);
    if (pointerHit) pointer.tracker.click(pointerHit);
    return Boolean(pointerHit?.hit);
  }

  /** Players point at the last drawn frame, so sync only if the stage has stepped since then. */
  #syncIfStepped(): void {
    const runtime = this.#runtime;
    if (this.#tickSeen === runtime.tick) return;
    this.#view.measure();
    runtime.commit();
    runtime.sync();
  }

  #create(): Pointer {
    return { tracker: new PointerTracker((input) => this.#queue.add(input)), buttons: 0, pane: null };
  }

  /** Picks along a pointer's ray, and updates `state`. */
  #pick(pointer: Pointer): PointerHit | null {
    const view = this.#view;
    const { tracker, buttons } = pointer;
    const position = this.#locked
      ? lineOfSight(view)
      : normalizedPointOf(view, tracker.init.clientX ?? 0, tracker.init.clientY ?? 0);
    if (!position) return null;
    const under = paneAt(view, position);
    const pane = (pointer.pane = (tracker.held && pointer.pane) ?? under ?? view.panes[0]);
    const ray = rayThrough(pane, position);
    const picks = under === pane && isPlaying(this.#runtime);
    const hit = picks ? this.#runtime.system(Picking).pick(pane, ray, tracker.dragged) : null;
    if (pointer === this.#latest) {
      const plane = this.#runtime.system(Planes).first;
      const crossing = plane.crossing(ray.origin, ray.direction);
      this.state = Object.freeze({
        x: position.x * view.width,
        y: position.y * view.height,
        inside: under !== undefined,
        down: Boolean(buttons & 1),
        ray,
        at: crossing && plane.pointOf(crossing),
        element: hit?.element ?? null,
        point: hit?.point ?? null,
      });
    }
    return { ray, hit };
  }

  /** @param evenHeld - False to keep a pointer that leaves the canvas with buttons down. */
  #forget(id: number, evenHeld: boolean): void {
    const pointer = this.#pointers.get(id);
    if (!pointer || (pointer.buttons && !evenHeld)) return;
    pointer.tracker.cancel();
    pointer.buttons = 0;
    this.#pointers.delete(id);
    this.#holdButtons();
    if (pointer === this.#latest) this.state = Object.freeze({ ...this.state, inside: false, down: false });
  }

  #forgetAll(): void {
    for (const id of this.#pointers.keys()) this.#forget(id, true);
  }

  #holdButtons(): void {
    this.#buttons.hold(
      [...this.#pointers.values()].reduce((all, { buttons, looking }) => (looking ? all : all | buttons), 0),
    );
  }

  /**
   * Stops a touch from scrolling the page, which would cancel its pointer. A touch on the sky or on a plane may scroll,
   * unless the game uses it.
   */
  #preventScroll(event: TouchEvent): void {
    const dragging = [...this.#pointers.values()].some(
      ({ tracker }) => tracker.claimed || (tracker.held && !tracker.held.asPlane),
    );
    if (event.cancelable && (dragging || this.#buttons.isBound('primary'))) event.preventDefault();
  }

  #isOnPicture({ clientX, clientY, isTrusted }: PointerEvent): boolean {
    if (!isTrusted || this.#locked) return true;
    return this.#picture.contains((this.#picture.getRootNode() as ShadowRoot).elementFromPoint(clientX, clientY));
  }

  /** Whether the stage has the pointer lock. A locked mouse points at the centre. */
  get #locked(): boolean {
    return (this.#picture.getRootNode() as ShadowRoot).pointerLockElement === this.#picture;
  }
}

function initOf(event: PointerEvent): PointerEventInit {
  return Object.fromEntries(COPIED.map((key) => [key, Reflect.get(event, key)]));
}
