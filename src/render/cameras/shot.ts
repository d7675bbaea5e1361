import { Quaternion } from 'three';
import { rotate, type Rotation } from '../../math/rotation.js';
import { atan2, cos, sin } from '../../math/trig.js';
import { FORWARD, RIGHT, addScaled, distance, lerp, type Vector } from '../../math/vector.js';

/** Where a camera stands and what it is about. */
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

/** All that decides a picture. */
export interface CameraView {
  readonly shot: Shot;
  readonly lens: Lens;
}

/** When and in what shape a shot is taken. */
export interface ShotContext {
  /** How far the picture is from the step before to the last one. */
  readonly alpha: number;
  /** The game time that the picture shows. */
  readonly time: number;
  readonly aspect: number;
}

/** The height of a view at one metre, for a lens that is all but orthographic. */
const FLATTEST = 0.02;

/** Metres from the bottom of a perspective view to its top, for each metre from the camera. */
export function spreadOf(fov: number): number {
  return (2 * sin(fov / 2)) / cos(fov / 2);
}

/** Screen-right stays level even when the view is straight down, where forward does not. */
export function yawOf(rotation: Rotation): number {
  const right = rotate(RIGHT, rotation);
  return atan2(-right.z, right.x);
}

/** The picture a share `t` of the way from one to another. */
export function blendViews(from: CameraView, to: CameraView, t: number): CameraView {
  const mix = (a: number, b: number): number => a + (b - a) * t;
  const turnOf = ({ shot: { rotation } }: CameraView): Quaternion => new Quaternion().copy(rotation);
  const { x, y, z, w } = turnOf(from).slerp(turnOf(to), t);
  const shot = {
    position: lerp(from.shot.position, to.shot.position, t),
    rotation: { x, y, z, w },
    focus: lerp(from.shot.focus, to.shot.focus, t),
    height: mix(from.shot.height, to.shot.height),
  };
  const [fov, near, far] = (['fov', 'near', 'far'] as const).map((key) => mix(from.lens[key], to.lens[key]));
  if (from.lens.projection === to.lens.projection) return { shot, lens: { ...to.lens, fov, near, far } };

  // An orthographic view is a perspective one from very far away, so the lens narrows as the camera backs off.
  const spreadIn = ({ lens }: CameraView): number =>
    lens.projection === 'perspective' ? spreadOf(lens.fov) : FLATTEST;
  const spread = mix(spreadIn(from), spreadIn(to));
  const away = shot.height / spread;
  const backedOff = Math.max(0, away - distance(shot.position, shot.focus));
  return {
    shot: { ...shot, position: addScaled(shot.focus, rotate(FORWARD, shot.rotation), away) },
    lens: { projection: 'perspective', fov: 2 * atan2(spread, 2), near: near + backedOff, far: far + backedOff },
  };
}
