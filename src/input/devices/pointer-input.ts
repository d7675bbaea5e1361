import { recordOf } from '../../core/elements/element-record.js';
import type { Runtime } from '../../core/runtime/runtime.js';
import type { Point, Vector } from '../../math/vector.js';

/** A half-line in the world. `direction` is 1 long. */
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
  /** Where the ray meets the stage's first plane, in that plane's 2D space. */
  readonly at: Point | null;
  /** What is drawn under it, and the point on that in the world. */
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
  /** The surface's, in the world. */
  readonly normal: Vector;
  /** `point` on the element's plane. */
  readonly at: Point;
  readonly ray: Ray;
  /** What is under the pointer, looking through the element that it drags: where a drop would land. */
  readonly over: Element | null;
  /** Whose pointer it is, in a `<net-session>`. */
  readonly player?: number;
}

/** A `click` or a pointer event on a scene element. */
export type ScenePointerEvent = PointerEvent & PointerPlace;

export type PointerEventType =
  'click' | `pointer${'down' | 'move' | 'up' | 'cancel' | 'over' | 'out' | 'enter' | 'leave'}`;

/** A pointer did something to a scene element. */
export interface PointerInput {
  readonly type: PointerEventType;
  readonly target: Element;
  readonly place: PointerPlace;
  readonly init: PointerEventInit;
}

/** What knows the pointers: it needs the camera and the picture, which input does not. */
export interface PointerSource {
  readonly state: PointerState;
  /** What has happened since it was last asked. */
  take(): readonly PointerInput[];
  /** A handler has cancelled a `pointerdown`, so that drag is not the camera's. */
  claim(input: PointerInput): void;
}

const BEGINNINGS = /^(click|pointer(down|move|over|enter))$/;

/** Dispatches the DOM event, and tells whether a handler cancelled it. */
export function dispatchPointer(runtime: Runtime, { type, target, place, init }: PointerInput): boolean {
  const record = recordOf(target);
  // Of two quick clicks on a coin, the second finds it gone. What has begun is always ended.
  if (BEGINNINGS.test(type) && !record?.present) return false;
  const crossing = type === 'pointerenter' || type === 'pointerleave';
  if (crossing) record?.setState('hover', type === 'pointerenter');
  const event = new PointerEvent(type, { ...init, bubbles: !crossing, composed: !crossing, cancelable: !crossing });
  const orphaned = record?.host !== runtime && (type === 'pointerup' || type === 'pointercancel');
  return !(orphaned ? runtime.stage : target).dispatchEvent(Object.assign(event, place));
}
