import type { Ray } from '../../../input/devices/pointer-input.js';
import { copyPose, toLocal, type Pose } from '../../../math/pose.js';
import { aboutAxis, combine, inverse, rotate, toEuler, type Rotation } from '../../../math/rotation.js';
import {
  AXES,
  add,
  addScaled,
  cross,
  dot,
  flattened,
  normalized,
  subtract,
  vec3,
  type Axis,
  type Vector,
} from '../../../math/vector.js';
import type { SceneElement } from '../../../scene/scene-element.js';
import { formatNumber } from '../../editing/format.js';
import type { Projector } from './projector.js';

export type Tool = 'move' | 'turn' | 'scale';
/** An axis, or the centre handle. */
export type Handle = Axis | 'all';
/** Returns the attributes for the pointer's current position, or none while the pointer is past the horizon. */
export type GizmoDrag = (event: PointerEvent, snap: boolean) => Record<string, string>;

/** CSS pixels from the gizmo's centre to the end of a handle. */
export const GIZMO_RADIUS = 80;
/** The rounding step for each tool, without snapping and with it. */
const STEPS = { move: [0.01, 0.25], turn: [1, 15], scale: [0.01, 0.25] };
/** The cosine below which a plane is too nearly edge-on for a ray to hit it reliably. */
const EDGE_ON = 0.2;
const PIXELS_TO_DOUBLE = 100;

const roundToStep = (value: number, tool: Tool, snap: boolean): number =>
  Math.round(value / STEPS[tool][+snap]) * STEPS[tool][+snap];
const format = ({ x, y, z }: Vector): string => [x, y, z].map((part) => formatNumber(part)).join(' ');

/** Whether the markup rotates an element with `angle`, which turns it only about its plane's normal. */
export function usesAngle(element: SceneElement): boolean {
  return element.matches('[angle], [at]:not([rotation])');
}

/** The coordinate frame of an element's `at` or `position` attribute. */
function frameOf(element: SceneElement): Pose {
  return element.hasAttribute('at') ? element.ownPlane.frame : element.node.frame;
}

/** A handle's world direction, along which exactly one component of the attribute changes. */
export function directionOf(element: SceneElement, tool: Tool, axis: Axis): Vector {
  const { node, ownPlane } = element;
  const turning = usesAngle(element) ? ownPlane.frame : node.frame;
  const frame = { move: frameOf(element), turn: turning, scale: node.world }[tool];
  return rotate({ ...vec3(), [axis]: 1 }, frame.rotation);
}

function intersectPlane(
  { origin, direction }: Ray,
  centre: Vector,
  normal: Vector,
  isOrthographic: boolean,
): Vector | null {
  const along = dot(subtract(centre, origin), normal) / dot(direction, normal);
  return Number.isFinite(along) && (isOrthographic || along > 0) ? addScaled(origin, direction, along) : null;
}

/** Returns a function that gives the pointer's offset from `centre`, on a plane through it. */
function planeTracker(projector: Projector, centre: Vector, normal: Vector): (event: PointerEvent) => Vector | null {
  return (event) => {
    const point = intersectPlane(projector.rayOf(event), centre, normal, projector.isOrthographic);
    return point && subtract(point, centre);
  };
}

/** Returns a function that gives the pointer's distance in metres along an axis through `centre`, or NaN. */
function axisTracker(projector: Projector, centre: Vector, along: Vector): (event: PointerEvent) => number {
  const track = planeTracker(projector, centre, normalized(flattened(projector.directionToCamera(centre), along)));
  return (event) => dot(track(event) ?? vec3(NaN), along);
}

function startMove(element: SceneElement, handle: Handle, projector: Projector, press: PointerEvent): GizmoDrag {
  const centre = element.worldPosition;
  const { ownPlane } = element;
  const frame = copyPose(frameOf(element));
  const start = toLocal(frame, centre);
  let shiftOf: (event: PointerEvent) => Vector;
  if (handle === 'all') {
    const facing = projector.directionToCamera(centre);
    const normal = Math.abs(dot(ownPlane.normal, facing)) < EDGE_ON ? facing : ownPlane.normal;
    const track = planeTracker(projector, centre, normal);
    const from = track(press) ?? vec3();
    shiftOf = (event) => subtract(track(event) ?? vec3(NaN), from);
  } else {
    const along = directionOf(element, 'move', handle);
    const slide = axisTracker(projector, centre, along);
    const from = slide(press);
    shiftOf = (event) => addScaled(vec3(), along, slide(event) - from);
  }
  return (event, snap): Record<string, string> => {
    const to = toLocal(frame, add(centre, shiftOf(event)));
    if (Number.isNaN(to.x)) return {};
    const moved = AXES.filter((axis) => Math.abs(to[axis] - start[axis]) > 1e-6);
    for (const axis of moved) to[axis] = roundToStep(to[axis], 'move', snap);
    if (!element.hasAttribute('at')) return { position: format(to) };
    const [down, height] = ownPlane.kind === 'ground' ? ([to.z, 'y'] as const) : ([-to.y, 'z'] as const);
    const at = `${formatNumber(to.x)} ${formatNumber(down)}`;
    if (!moved.includes(height)) return { at };
    // `at` has no height above the plane, so that goes in `position`.
    return { position: format(toLocal(element.node.frame, ownPlane.worldOf({ x: 0, y: 0 }, to[height]))), at };
  };
}

/** Returns a function that gives the pointer's angle about an axis, in degrees counter-clockwise from the press. */
function angleTracker(
  projector: Projector,
  centre: Vector,
  axis: Vector,
  press: PointerEvent,
): (event: PointerEvent) => number {
  const facing = projector.directionToCamera(centre);
  if (Math.abs(dot(axis, facing)) < EDGE_ON) {
    // The ring is edge-on, so convert the drag along it to an arc length.
    const slide = axisTracker(projector, centre, normalized(cross(axis, facing)));
    const [from, radius] = [slide(press), GIZMO_RADIUS * projector.metresPerPixel(centre)];
    return (event) => (((slide(event) - from) / radius) * 180) / Math.PI;
  }
  const track = planeTracker(projector, centre, axis);
  const from = track(press) ?? vec3(NaN);
  return (event) => {
    const to = track(event) ?? vec3(NaN);
    return (Math.atan2(dot(cross(from, to), axis), dot(from, to)) * 180) / Math.PI;
  };
}

function startRotate(element: SceneElement, handle: Axis, projector: Projector, press: PointerEvent): GizmoDrag {
  const axis = directionOf(element, 'turn', handle);
  const { node, ownPlane } = element;
  const degreesOf = angleTracker(projector, element.worldPosition, axis, press);
  const start: Rotation = { ...node.local.rotation };
  const angle = ownPlane.angleOf(node.world.rotation);
  const ownAxis = rotate(axis, inverse(node.frame.rotation));
  return (event, snap): Record<string, string> => {
    const degrees = roundToStep(degreesOf(event), 'turn', snap);
    if (Number.isNaN(degrees)) return {};
    if (usesAngle(element)) return { angle: formatNumber(angle - degrees, 1) };
    const { x, y, z } = toEuler(combine(aboutAxis(ownAxis, degrees), start));
    return { rotation: [x, y, z].map((part) => formatNumber(part, 1)).join(' ') };
  };
}

function startScale(element: SceneElement, handle: Handle, projector: Projector, press: PointerEvent): GizmoDrag {
  const start = element.scale;
  const slide =
    handle !== 'all' && axisTracker(projector, element.worldPosition, directionOf(element, 'scale', handle));
  const from = slide ? slide(press) : 0;
  return (event, snap): Record<string, string> => {
    const pixels = event.clientX - press.clientX - (event.clientY - press.clientY);
    const factor = slide ? slide(event) / from : 2 ** (pixels / PIXELS_TO_DOUBLE);
    if (!Number.isFinite(factor)) return {};
    const to = { ...start };
    for (const axis of handle === 'all' ? AXES : [handle]) {
      // Stop short of zero, because a change of sign would mirror the element.
      const size = Math.max(roundToStep(Math.abs(start[axis]) * factor, 'scale', snap), STEPS.scale[+snap]);
      to[axis] = start[axis] < 0 ? -size : size;
    }
    return { scale: to.x === to.y && to.y === to.z ? formatNumber(to.x) : format(to) };
  };
}

export function startGizmoDrag(
  element: SceneElement,
  tool: Tool,
  handle: Handle,
  projector: Projector,
  press: PointerEvent,
): GizmoDrag {
  if (tool === 'turn') return startRotate(element, handle as Axis, projector, press);
  return (tool === 'move' ? startMove : startScale)(element, handle, projector, press);
}
