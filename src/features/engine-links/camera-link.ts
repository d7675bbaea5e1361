import { OrthographicCamera } from 'three';
import { isUsable } from '../../core/attributes/numbers.js';
import { combine, fromEuler, rotate } from '../../math/rotation.js';
import { FORWARD, addScaled, distance, scaled, vec3 } from '../../math/vector.js';
import { spreadOf, type Lens, type CameraView } from '../../render/cameras/shot.js';
import type { View } from '../../render/renderer/view.js';
import type { Plane } from '../../scene/transform/planes.js';
import type { LinkOptions, LinkedView } from './link-options.js';

/** The rotation that faces a plane squarely, with its x to the right and its y down. */
const FACING = { ground: fromEuler(vec3(-90, 0, 0)), backdrop: fromEuler(vec3(0, 0, 0)) };
/**
 * The minimum distance of an orthographic camera from the plane, in metres, so that its near plane does not clip tall
 * objects.
 */
const MIN_DISTANCE = 50;

/** World metres per unit of a plane, which may be scaled. */
const unitOf = (plane: Plane): number => distance(plane.worldOf({ x: 0, y: 1 }), plane.worldOf({ x: 0, y: 0 }));

/** Keeps a 2D engine's camera and the stage's camera showing the same part of a plane. */
export class CameraLink {
  readonly object: LinkedView;
  readonly from: LinkOptions['from'];
  readonly #scale: number;

  constructor(object: LinkedView, { from, pixelsPerMetre }: Required<LinkOptions>) {
    this.object = object;
    this.from = from;
    this.#scale = pixelsPerMetre;
  }

  /** The view that matches the 2D camera, on a stage `pixels` CSS pixels high. Null if its numbers are invalid. */
  viewOn(plane: Plane, lens: Lens, pixels: number): CameraView | null {
    const { x, y, zoom = 1 } = this.object;
    if (!isUsable(x) || !isUsable(y) || !isUsable(zoom) || zoom <= 0) return null;
    const focus = plane.worldOf({ x: x / this.#scale, y: y / this.#scale });
    const height = ((pixels || 1) / (zoom * this.#scale)) * unitOf(plane);
    const away = lens.projection === 'perspective' ? height / spreadOf(lens.fov) : Math.max(height, MIN_DISTANCE);
    const rotation = combine(plane.frame.rotation, FACING[plane.kind]);
    return {
      shot: { position: addScaled(focus, rotate(FORWARD, rotation), away), rotation, focus, height },
      lens: { ...lens, near: Math.min(lens.near, away / 2), far: Math.max(lens.far, away * 2) },
    };
  }

  /** Sets the 2D camera's centre and zoom from the stage's first pane. */
  push(plane: Plane, view: View): void {
    const [{ eye, viewport }] = view.panes;
    const flat = eye instanceof OrthographicCamera;
    const centre = plane.crossing(eye.position, scaled(rotate(FORWARD, eye.quaternion), -1), flat);
    if (!centre || !view.height) return;
    const height = flat ? eye.top - eye.bottom : distance(eye.position, centre) * spreadOf(eye.fov);
    if (!height) return;
    const { x, y } = plane.pointOf(centre);
    const { object } = this;
    object.x = x * this.#scale;
    object.y = y * this.#scale;
    object.zoom = (view.height * viewport.height * unitOf(plane)) / (height * this.#scale);
  }
}
