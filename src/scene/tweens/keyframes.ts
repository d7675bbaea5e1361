import { declarationsOf } from '../../core/attributes/attribute.js';
import { rgba } from '../../core/attributes/color.js';
import { toLocal } from '../../math/pose.js';
import { eulerFacing, fromEuler, inverse, rotate } from '../../math/rotation.js';
import { add, clamp, equal, frozen, lerp, multiply, subtract, vec3, type Vector } from '../../math/vector.js';
import type { SceneElement } from '../scene-element.js';
import type { Appearance } from '../shapes/appearance.js';
import type { MoveCause } from '../transform/scene-node.js';
import type { PoseTween } from './pose-tween.js';

/** A scene element, which has a colour and an opacity if it is drawn. */
export interface TweenTarget extends SceneElement {
  color?: string | null;
  opacity?: number;
  readonly appearance?: Appearance | null;
}

/** What a tween needs of a path. Distances are in metres, and the rest is in the world. */
export interface TweenRoute {
  readonly length: number;
  readonly closed: boolean;
  positionAt(metres: number): Vector;
  directionAt(metres: number): Vector;
}

/** All that a tween can change. */
export interface Keyframe {
  readonly position: Vector;
  readonly rotation: Vector;
  readonly scale: Vector;
  readonly color: string | null;
  /** The colour that is drawn, also where `color` is null. */
  readonly shade: string;
  readonly opacity: number;
}

const between = vec3();

/** Whether an element has the attribute `color`, or `opacity`. */
export function hasMaterial(element: Element, name: string): boolean {
  return declarationsOf(element.constructor).has(name);
}

export function keyframeOf(element: TweenTarget): Keyframe {
  const { position, rotation, scale, color = null, opacity = 1 } = element;
  return {
    position,
    rotation,
    scale,
    color,
    opacity,
    shade: color ?? element.appearance?.materialParams.color ?? 'white',
  };
}

/** The parent's `position` at a share of the way along the tween's path. Null if it has none. */
export function positionOnPath({ route, moved, relative }: PoseTween, from: Keyframe, amount: number): Vector | null {
  if (!route || !moved) return null;
  const at = (share: number): Vector => toLocal(moved.sceneNode.frame, route.positionAt(share * route.length));
  return relative ? add(from.position, subtract(at(amount), at(0))) : at(amount);
}

/** Where a tween that starts at `from` ends. */
export function endOf(tween: PoseTween, from: Keyframe): Keyframe {
  const reach = (start: Vector, to: Vector | null, combine = add): Vector =>
    to ? (tween.relative ? frozen(combine(start, to)) : to) : start;
  return {
    position: positionOnPath(tween, from, 1) ?? reach(from.position, tween.toPosition),
    rotation: reach(from.rotation, tween.toRotation),
    scale: reach(from.scale, tween.toScale, multiply),
    color: tween.toColor ?? from.color,
    shade: tween.toColor ?? from.shade,
    opacity: tween.toOpacity ?? from.opacity,
  };
}

function sameRotation(a: Vector, b: Vector): boolean {
  const [p, q] = [fromEuler(a), fromEuler(b)];
  return Math.abs(p.x * q.x + p.y * q.y + p.z * q.z + p.w * q.w) > 1 - 1e-12;
}

/** Whether two keyframes look the same in all that a tween changes. */
export function alike(tween: PoseTween, a: Keyframe, b: Keyframe): boolean {
  return (
    (!(tween.route ? !tween.route.closed : tween.toPosition) || equal(a.position, b.position)) &&
    (!tween.toRotation || sameRotation(a.rotation, b.rotation)) &&
    (!tween.toScale || equal(a.scale, b.scale)) &&
    (tween.toColor === null || a.color === b.color) &&
    (tween.toOpacity === null || a.opacity === b.opacity)
  );
}

function mix(from: string, to: string, amount: number): string {
  const [start, end] = [rgba(from), rgba(to)];
  const bytes = start.map((channel, i) => Math.round(255 * clamp(channel + (end[i] - channel) * amount, 0, 1)));
  if (bytes[3] === 255) bytes.pop();
  return `#${bytes.map((byte) => byte.toString(16).padStart(2, '0')).join('')}`;
}

/** Applies a tween's values at the given progress. Both ends are exact. */
export function place(tween: PoseTween, element: TweenTarget, from: Keyframe, amount: number, cause: MoveCause): void {
  const to = endOf(tween, from);
  const { sceneNode } = element;
  const along = (start: Vector, end: Vector): Vector => (amount === 1 ? end : lerp(start, end, amount, between));
  const { route } = tween;
  const position = positionOnPath(tween, from, amount) ?? (tween.toPosition && along(from.position, to.position));
  if (position) sceneNode.setPosition(position, cause);
  if (route && tween.faceHeading) {
    const ahead = rotate(route.directionAt(amount * route.length), inverse(sceneNode.frame.rotation));
    sceneNode.setAngles(frozen(eulerFacing(ahead)), cause);
  }
  // Interpolate angles and not quaternions, so that 360 is a full turn.
  if (tween.toRotation) sceneNode.setAngles(frozen(along(from.rotation, to.rotation)), cause);
  if (tween.toScale) sceneNode.setScale(along(from.scale, to.scale), cause);
  if (tween.toColor !== null && hasMaterial(element, 'color'))
    element.color = amount === 0 ? from.color : amount === 1 ? to.color : mix(from.shade, to.shade, amount);
  if (tween.toOpacity !== null && hasMaterial(element, 'opacity'))
    element.opacity = amount === 1 ? to.opacity : clamp(from.opacity + (to.opacity - from.opacity) * amount, 0, 1);
}
