import { recordOf } from '../../core/elements/element-record.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import type { Point, Vector } from '../../math/vector.js';

/** A ray in world space. `direction` has length 1. */
export interface Ray {
  readonly origin: Vector;
  readonly direction: Vector;
}

/** The mouse, or the last finger on the picture, as one step saw it. */
export interface PointerState {
  /** CSS pixels from the stage's top left corner. */
  readonly x: number;
  readonly y: number;
  /** Whether it is on the picture now. If not, `x`, `y`, `ray` and `at` are from when it last was. */
  readonly inside: boolean;
  /** The primary button is held, or the finger is down. */
  readonly down: boolean;
  /** Null until there has been a pointer. */
  readonly ray: Ray | null;
  /** Where the ray intersects the stage's first plane, in that plane's 2D space. */
  readonly at: Point | null;
  /** The element drawn under the pointer, and the world point on it. */
  readonly element: Element | null;
  readonly point: Vector | null;
}

export const NO_POINTER: PointerState = Object.freeze({
  x: 0,
  y: 0,
  inside: false,
  down: false,
  ray: null,
  at: null,
  element: null,
  point: null,
});

/** What a scene element's pointer events have beyond the DOM's own. */
export interface PointerPlace {
  /** In the world, on the element's surface. During a drag: under the pointer, level with where the drag began. */
  readonly point: Vector;
  /** The surface normal, in world space. */
  readonly normal: Vector;
  /** `point` on the element's plane. */
  readonly at: Point;
  readonly ray: Ray;
  /** The element under the pointer, ignoring the one being dragged: where a drop would land. */
  readonly over: Element | null;
  /** The number of the pointer's player, in a `<net-session>`. */
  readonly player?: number;
}

/** A `click` or a pointer event on a scene element. */
export type ScenePointerEvent = PointerEvent & PointerPlace;

export type PointerEventType =
  'click' | `pointer${'down' | 'move' | 'up' | 'cancel' | 'over' | 'out' | 'enter' | 'leave'}`;

/** A pointer event to dispatch on a scene element. */
export interface PointerInput {
  readonly type: PointerEventType;
  readonly target: Element;
  readonly place: PointerPlace;
  readonly init: PointerEventInit;
}

/** Supplies pointer input. It is implemented outside `input`, because it needs the camera and the view. */
export interface PointerSource {
  readonly state: PointerState;
  /** Returns the events since the last call. */
  take(): readonly PointerInput[];
  /** Called when a handler cancels a `pointerdown`, so that the drag does not move the camera. */
  claim(input: PointerInput): void;
}

const BEGINNINGS = /^(click|pointer(down|move|over|enter))$/;

/** Dispatches the DOM event. Returns true if a handler cancelled it. */
export function dispatchPointer(runtime: Runtime, { type, target, place, init }: PointerInput): boolean {
  const record = recordOf(target);
  // Drop events for an element that has left the game, such as a second quick click on a coin. Ending events always
  // fire.
  if (BEGINNINGS.test(type) && !record?.present) return false;
  const crossing = type === 'pointerenter' || type === 'pointerleave';
  if (crossing) record?.setState('hover', type === 'pointerenter');
  const event = new PointerEvent(type, { ...init, bubbles: !crossing, composed: !crossing, cancelable: !crossing });
  const orphaned = record?.host !== runtime && (type === 'pointerup' || type === 'pointercancel');
  return !(orphaned ? runtime.stage : target).dispatchEvent(Object.assign(event, place));
}
