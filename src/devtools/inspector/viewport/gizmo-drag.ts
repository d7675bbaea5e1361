import type { Ray } from '../../../input/devices/pointer-input.js';
import { copyPose, toLocal, toWorld } from '../../../math/pose.js';
import { aboutAxis, rotate } from '../../../math/rotation.js';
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
import type { Alignment } from '../building/alignment.js';
import {
  formatScale,
  frameOf,
  moverOf,
  startOf,
  startPositionOf,
  turnerOf,
  usesAngle,
  type Attributes,
} from '../building/poses.js';
import type { Projector } from './projector.js';

export type Tool = 'move' | 'turn' | 'scale';
/** An axis, or the centre handle. */
export type Handle = Axis | 'all';

/** What a drag does to its elements, with the pointer at one place. */
export interface DragResult {
  /** For each element, in order. */
  readonly attributes: readonly Attributes[];
  /** How far a move has taken them in the world. */
  readonly shift?: Vector;
  /** The neighbour that they have lined up with. */
  readonly neighbour?: Element;
}

/** Returns null while the pointer is past the horizon. */
export type GizmoDrag = (event: PointerEvent, snap: boolean) => DragResult | null;

export interface DragStart {
  /** The gizmo is on the last. */
  readonly elements: readonly SceneElement[];
  readonly handle: Handle;
  readonly projector: Projector;
  readonly press: PointerEvent;
  /** Null if a move does not line up with neighbours. */
  readonly alignment: Alignment | null;
}

/** CSS pixels from the gizmo's centre to the end of a handle. */
export const GIZMO_RADIUS = 80;
/** The rounding step for each tool, without snapping and with it. */
const STEPS = { move: [0.01, 0.25], turn: [1, 15], scale: [0.01, 0.25] };
/** The cosine below which a plane is too nearly edge-on for a ray to hit it reliably. */
export const EDGE_ON = 0.2;
const PIXELS_TO_DOUBLE = 100;
/** CSS pixels within which a move lines up with a neighbour. */
const ALIGN_REACH = 9;

export function roundToStep(value: number, tool: Tool, snap: boolean): number {
  return Math.round(value / STEPS[tool][+snap]) * STEPS[tool][+snap];
}

/** A handle's world direction, along which exactly one component of the attribute changes. */
export function directionOf(element: SceneElement, tool: Tool, axis: Axis): Vector {
  const { sceneNode, ownPlane } = element;
  const turning = usesAngle(element) ? ownPlane.frame : sceneNode.frame;
  const frame = { move: frameOf(element), turn: turning, scale: sceneNode.world }[tool];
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
export function planeTracker(
  projector: Projector,
  centre: Vector,
  normal: Vector,
): (event: PointerEvent) => Vector | null {
  return (event) => {
    const point = intersectPlane(projector.rayOf(event), centre, normal, projector.isOrthographic);
    return point && subtract(point, centre);
  };
}

/** Returns a function that gives the pointer's distance in metres along an axis through `centre`, or NaN. */
export function axisTracker(projector: Projector, centre: Vector, along: Vector): (event: PointerEvent) => number {
  const track = planeTracker(projector, centre, normalized(flattened(projector.directionToCamera(centre), along)));
  return (event) => dot(track(event) ?? vec3(NaN), along);
}

function startMove({ elements, handle, projector, press, alignment }: DragStart): GizmoDrag {
  const element = elements[elements.length - 1];
  const { ownPlane, worldPosition: centre } = element;
  const [frame, start] = [copyPose(frameOf(element)), startPositionOf(element)];
  const movers = elements.map(moverOf);
  let shiftOf: (event: PointerEvent) => Vector;
  /** The axes of the world along which it can go freely. */
  let free: Axis[];
  if (handle === 'all') {
    const facing = projector.directionToCamera(centre);
    const normal = Math.abs(dot(ownPlane.normal, facing)) < EDGE_ON ? facing : ownPlane.normal;
    const track = planeTracker(projector, centre, normal);
    const from = track(press) ?? vec3();
    shiftOf = (event) => subtract(track(event) ?? vec3(NaN), from);
    free = AXES.filter((axis) => Math.abs(normal[axis]) < 0.001);
  } else {
    const along = directionOf(element, 'move', handle);
    const slide = axisTracker(projector, centre, along);
    const from = slide(press);
    shiftOf = (event) => addScaled(vec3(), along, slide(event) - from);
    free = AXES.filter((axis) => Math.abs(along[axis]) > 0.9999);
  }
  const reach = ALIGN_REACH * projector.metresPerPixel(centre);
  return (event, snap) => {
    const dragged = shiftOf(event);
    const [from, to] = [toLocal(frame, start), toLocal(frame, add(start, dragged))];
    if (Number.isNaN(to.x)) return null;
    for (const axis of AXES) if (Math.abs(to[axis] - from[axis]) > 1e-6) to[axis] = roundToStep(to[axis], 'move', snap);
    const shift = subtract(toWorld(frame, to), start);
    let neighbour: Element | undefined;
    for (const axis of free) {
      const match = alignment?.along(axis, dragged, reach);
      if (match) [shift[axis], neighbour] = [match.shift, match.neighbour];
    }
    return { attributes: movers.map((move) => move(shift)), shift, neighbour };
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

/** The others swing round the element that has the gizmo. */
function startRotate({ elements, handle, projector, press }: DragStart): GizmoDrag {
  const element = elements[elements.length - 1];
  const axis = directionOf(element, 'turn', handle as Axis);
  const degreesOf = angleTracker(projector, element.worldPosition, axis, press);
  const turners = elements.map((each) => {
    const [turn, move] = [turnerOf(each, axis), moverOf(each)];
    const offset = subtract(startPositionOf(each), startPositionOf(element));
    return (degrees: number): Attributes => ({
      ...turn(degrees),
      ...(each !== element && move(subtract(rotate(offset, aboutAxis(axis, degrees)), offset))),
    });
  });
  return (event, snap) => {
    const degrees = roundToStep(degreesOf(event), 'turn', snap);
    return Number.isNaN(degrees) ? null : { attributes: turners.map((turn) => turn(degrees)) };
  };
}

/** Each element is scaled about its own origin. */
function startScale({ elements, handle, projector, press }: DragStart): GizmoDrag {
  const element = elements[elements.length - 1];
  const starts = elements.map((each) => startOf(each, 'scale'));
  const slide =
    handle !== 'all' && axisTracker(projector, element.worldPosition, directionOf(element, 'scale', handle));
  const from = slide ? slide(press) : 0;
  return (event, snap) => {
    const pixels = event.clientX - press.clientX - (event.clientY - press.clientY);
    const factor = slide ? slide(event) / from : 2 ** (pixels / PIXELS_TO_DOUBLE);
    if (!Number.isFinite(factor)) return null;
    const attributes = starts.map((start) => {
      const to = { ...start };
      for (const axis of handle === 'all' ? AXES : [handle]) {
        // Stop short of zero, because a change of sign would mirror the element.
        const size = Math.max(roundToStep(Math.abs(start[axis]) * factor, 'scale', snap), STEPS.scale[+snap]);
        to[axis] = start[axis] < 0 ? -size : size;
      }
      return { scale: formatScale(to) };
    });
    return { attributes };
  };
}

export function startGizmoDrag(tool: Tool, start: DragStart): GizmoDrag {
  return { move: startMove, turn: startRotate, scale: startScale }[tool](start);
}
