import { Quaternion } from 'three';
import { rotate, type Rotation } from '../../math/rotation.js';
import { atan2, cos, sin } from '../../math/trig.js';
import { FORWARD, RIGHT, addScaled, distance, lerp, type Vector } from '../../math/vector.js';

/** A camera's pose and the point that it focuses on. */
export interface Shot {
  readonly position: Vector;
  readonly rotation: Rotation;
  readonly focus: Vector;
  /** Metres from the bottom of the view to its top, at the focus. */
  readonly height: number;
}

export interface Lens {
  readonly projection: 'perspective' | 'orthographic';
  readonly fov: number;
  readonly near: number;
  readonly far: number;
}

/** A shot and its lens: everything needed to set up a camera. */
export interface CameraView {
  readonly shot: Shot;
  readonly lens: Lens;
}

/** The time and aspect ratio for which a shot is computed. */
export interface ShotContext {
  /** The interpolation factor between the last two steps. */
  readonly alpha: number;
  /** The game time that the picture shows. */
  readonly time: number;
  readonly aspect: number;
}

/** The view's height at one metre for the narrow perspective lens that stands in for an orthographic one. */
const ORTHOGRAPHIC_SPREAD = 0.02;

/** Metres from the bottom of a perspective view to its top, for each metre from the camera. */
export function spreadOf(fov: number): number {
  return (2 * sin(fov / 2)) / cos(fov / 2);
}

/** The yaw of a rotation. It uses the right vector, which stays horizontal even when the camera looks straight down. */
export function yawOf(rotation: Rotation): number {
  const right = rotate(RIGHT, rotation);
  return atan2(-right.z, right.x);
}

/** Interpolates between two views, with `t` from 0 to 1. */
export function blendViews(from: CameraView, to: CameraView, t: number): CameraView {
  const mix = (a: number, b: number): number => a + (b - a) * t;
  const rotationOf = ({ shot: { rotation } }: CameraView): Quaternion => new Quaternion().copy(rotation);
  const { x, y, z, w } = rotationOf(from).slerp(rotationOf(to), t);
  const shot = {
    position: lerp(from.shot.position, to.shot.position, t),
    rotation: { x, y, z, w },
    focus: lerp(from.shot.focus, to.shot.focus, t),
    height: mix(from.shot.height, to.shot.height),
  };
  const [fov, near, far] = (['fov', 'near', 'far'] as const).map((key) => mix(from.lens[key], to.lens[key]));
  if (from.lens.projection === to.lens.projection) return { shot, lens: { ...to.lens, fov, near, far } };

  // An orthographic view is a perspective view from very far away, so blend between the two with a dolly zoom.
  const spreadIn = ({ lens }: CameraView): number =>
    lens.projection === 'perspective' ? spreadOf(lens.fov) : ORTHOGRAPHIC_SPREAD;
  const spread = mix(spreadIn(from), spreadIn(to));
  const away = shot.height / spread;
  const backedOff = Math.max(0, away - distance(shot.position, shot.focus));
  return {
    shot: { ...shot, position: addScaled(shot.focus, rotate(FORWARD, shot.rotation), away) },
    lens: { projection: 'perspective', fov: 2 * atan2(spread, 2), near: near + backedOff, far: far + backedOff },
  };
}
