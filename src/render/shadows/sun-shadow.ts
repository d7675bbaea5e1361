import { OrthographicCamera, Quaternion, Vector3, type DirectionalLight } from 'three';
import { clamp } from '../../math/vector.js';
import { spreadOf } from '../cameras/shot.js';
import type { View } from '../renderer/view.js';

/** The shadows' radius, as a multiple of half the view's diagonal at the focus. A level view sees farther. */
const REACH = { down: 1.5, level: 2.6 };
/** In a level view, the map's centre is this many radii past what the camera looks at. */
const LEAD = 0.35;
export const RADIUS = { least: 4, most: 150 };
/** The radius grows in steps of this ratio, so that shadows do not crawl while the camera zooms. */
const RADIUS_STEP = 1.25;
/** Objects up to this many radii toward the sun still cast shadows into the view. */
export const DEPTH = 4;
/** The offset along the normal that prevents shadow acne, in texels. */
const NORMAL_BIAS = 1;

const centre = new Vector3();
const ahead = new Vector3();
const inverseRotation = new Quaternion();

function viewRadius({ eye: camera, focus }: View): number {
  if (camera instanceof OrthographicCamera) return Math.sqrt(camera.top * camera.top + camera.right * camera.right);
  const halfHeight = (focus * spreadOf(camera.fov)) / 2;
  return halfHeight * Math.sqrt(1 + camera.aspect * camera.aspect);
}

/**
 * The area that a sun's shadow map covers, around the camera's focus. Writes its centre to `middle` and returns its
 * radius.
 */
export function shadowArea(view: View, middle: Vector3): number {
  view.eye.getWorldDirection(ahead).setY(0);
  const reach = REACH.down + (REACH.level - REACH.down) * ahead.lengthSq();
  const wanted = clamp(viewRadius(view) * reach, RADIUS.least, RADIUS.most);
  let radius = RADIUS.least;
  while (radius < wanted) radius *= RADIUS_STEP;
  middle.set(0, 0, -view.focus).applyMatrix4(view.eye.matrixWorld);
  middle.addScaledVector(ahead, radius * LEAD);
  return radius;
}

/** Moving a map by whole texels keeps the edges of shadows still while the camera moves. */
export function snapToTexels(inSunSpace: Vector3, texel: number): void {
  inSunSpace.divideScalar(texel).round().multiplyScalar(texel);
}

/** Aims a sun along its rotation, and fits its shadow map to the view. */
export function aimSun(light: DirectionalLight, view: View): void {
  const { shadow, quaternion: turn } = light;
  const radius = shadowArea(view, centre);
  const texel = (2 * radius) / shadow.mapSize.x;
  snapToTexels(centre.applyQuaternion(inverseRotation.copy(turn).invert()), texel);
  light.target.position.copy(centre).applyQuaternion(turn);
  light.position
    .copy(centre)
    .setZ(centre.z + radius * DEPTH)
    .applyQuaternion(turn);
  light.target.updateMatrixWorld();
  shadow.camera.up.set(0, 1, 0).applyQuaternion(turn);
  shadow.normalBias = texel * NORMAL_BIAS;
  if (shadow.camera.far === radius * (DEPTH + 2)) return;
  Object.assign(shadow.camera, {
    left: -radius,
    right: radius,
    bottom: -radius,
    top: radius,
    far: radius * (DEPTH + 2),
  });
  shadow.camera.updateProjectionMatrix();
}
