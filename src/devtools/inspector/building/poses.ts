// Turns changes in the world into attributes. Each starts from the markup's pose, wherever the game has taken the element.
import { compose, copyPose, relative, toLocal, toWorld, type Pose } from '../../../math/pose.js';
import { aboutAxis, combine, fromEuler, inverse, rotate, toEuler } from '../../../math/rotation.js';
import { AXES, add, type Point, type Vector } from '../../../math/vector.js';
import type { SceneElement } from '../../../scene/scene-element.js';
import { formatNumber } from '../../editing/format.js';
import type { Level } from '../../editing/level.js';

/** Values by attribute. Null removes one. */
export type Attributes = Record<string, string | null>;

/** Less than the last digit that is written. */
const UNCHANGED = 5e-4;

const partsOf = (value: Vector | Point): number[] => ('z' in value ? [value.x, value.y, value.z] : [value.x, value.y]);

export function startOf<T = Vector>({ elementRecord }: SceneElement, name: string): T {
  return elementRecord.properties.start(name) as T;
}

export function formatVector(value: Vector | Point, digits = 3): string {
  return partsOf(value)
    .map((part) => formatNumber(part, digits))
    .join(' ');
}

/** Returns a function that writes a new value for an attribute. The numbers that stay the same keep their spelling. */
function rewriter<T extends Vector | Point>(element: SceneElement, name: string, digits = 3): (to: T) => string | null {
  const text = element.getAttribute(name);
  const start = partsOf(startOf<T>(element, name));
  const words = text?.trim().split(/\s+/) ?? [];
  return (to) => {
    const parts = partsOf(to);
    const stays = parts.map((part, i) => Math.abs(part - start[i]) < UNCHANGED);
    if (stays.every(Boolean)) return text;
    const kept = (i: number): string => (Number(words[i]) === start[i] ? words[i] : formatNumber(start[i], 6));
    return parts.map((part, i) => (stays[i] ? kept(i) : formatNumber(part, digits))).join(' ');
  };
}

/** Whether the markup rotates an element with `angle`, which turns it only about its plane's normal. */
export function usesAngle(element: SceneElement): boolean {
  return element.matches('[angle], [at]:not([rotation])');
}

/** The coordinate frame of an element's `at` or `position` attribute. */
export function frameOf(element: SceneElement): Pose {
  return element.hasAttribute('at') ? element.ownPlane.frame : element.sceneNode.frame;
}

/** Where the markup puts an element in the world. */
export function startPositionOf(element: SceneElement): Vector {
  const { sceneNode, ownPlane } = element;
  const [at, position] = [startOf<Point | null>(element, 'at'), toWorld(sceneNode.frame, startOf(element, 'position'))];
  return at ? ownPlane.worldOf(at, ownPlane.heightOf(position)) : position;
}

/** Returns a function that gives the attributes which move an element by a shift in the world. */
export function moverOf(element: SceneElement): (shift: Vector) => Attributes {
  const { ownPlane } = element;
  const [frame, start] = [copyPose(element.sceneNode.frame), startPositionOf(element)];
  const position = rewriter(element, 'position');
  if (!startOf(element, 'at')) return (shift) => ({ position: position(toLocal(frame, add(start, shift))) });
  const at = rewriter(element, 'at');
  const foot = ownPlane.pointOf(toWorld(frame, startOf(element, 'position')));
  // `at` has no height above the plane, so that goes in `position`.
  return (shift) => ({
    position: position(toLocal(frame, ownPlane.worldOf(foot, ownPlane.heightOf(add(start, shift))))),
    at: at(ownPlane.pointOf(add(start, shift))),
  });
}

/** Returns a function that gives the attributes which turn an element about an axis of the world. */
export function turnerOf(element: SceneElement, axis: Vector): (degrees: number) => Attributes {
  const { sceneNode, ownPlane } = element;
  const start = fromEuler(startOf(element, 'rotation'));
  if (usesAngle(element)) {
    const angle =
      startOf<number | null>(element, 'angle') ?? ownPlane.angleOf(combine(sceneNode.frame.rotation, start));
    return (degrees) => ({ angle: formatNumber(angle - degrees, 1) });
  }
  const ownAxis = rotate(axis, inverse(sceneNode.frame.rotation));
  const rotation = rewriter(element, 'rotation', 1);
  return (degrees) => ({ rotation: rotation(toEuler(combine(aboutAxis(ownAxis, degrees), start))) });
}

export function formatScale(scale: Vector): string {
  const [x, y, z] = AXES.map((axis) => formatNumber(scale[axis]));
  return x === y && y === z ? x : `${x} ${y} ${z}`;
}

export function writeAttributes(level: Level, element: Element, attributes: Attributes): void {
  for (const [name, value] of Object.entries(attributes)) level.set(element, name, value);
}

/** The attributes that give an element a pose in the world, under its present parent. */
export function attributesForPose(element: SceneElement, world: Pose): Attributes {
  const { frame } = element.sceneNode;
  const local = relative(frame, world);
  const start = { position: startOf(element, 'position'), scale: startOf(element, 'scale') };
  const now = compose(frame, { ...start, rotation: fromEuler(startOf(element, 'rotation')) });
  const [p, q, from] = [now.rotation, world.rotation, startPositionOf(element)];
  const turns = Math.abs(p.x * q.x + p.y * q.y + p.z * q.z + p.w * q.w) < 1 - 1e-9;
  const { x, y, z } = world.position;
  const attributes = moverOf(element)({ x: x - from.x, y: y - from.y, z: z - from.z });
  if (turns && !element.hasAttribute('angle')) attributes.rotation = formatVector(toEuler(local.rotation), 2);
  if (formatScale(local.scale) !== formatScale(start.scale)) attributes.scale = formatScale(local.scale);
  for (const [name, value] of Object.entries(attributes))
    if (value === (name === 'scale' ? '1' : '0 0 0')) attributes[name] = null;
  return attributes;
}
