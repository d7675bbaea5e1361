import { InputSystem } from '../../input/input-system.js';
import { rotate } from '../../math/rotation.js';
import { RIGHT, ZERO, add, addScaled, cross, distance, scaled, subtract } from '../../math/vector.js';
import type { Point, Vector } from '../../math/vector.js';
import { rayThrough } from '../picking/screen-ray.js';
import type { Pane } from '../renderer/pane.js';
import { View } from '../renderer/view.js';
import type { CameraRig } from './camera-rig.js';
import { Framing } from './framing.js';
import type { CameraView, Shot, ShotContext } from './shot.js';
import { confine } from './view-limits.js';

/** Heights of the view that keys, a stick or an edge move it in a second. */
const PAN_RATE = 1;
/** A stick changes the distance by this share of it in a second. */
const ZOOM_RATE = 1.2;
/** Near the horizon a pixel covers kilometres, so a drag grips nothing farther than this many times the focus. */
const MAX_GRIP = 4;
const ROUNDING = 1e-9;

/** How far the player has moved a pan camera along its plane. Points are in fractions of the stage. */
export class Pan {
  readonly #rig: CameraRig;
  #shift: Vector = ZERO;
  /** What keys or a stick added in the last step. Frames interpolate across it. */
  #lastStep: Vector = ZERO;
  /** The camera's `look-at` and `position`. A new one ends the shift, so that a page can send the view somewhere. */
  #anchor: readonly unknown[] = [];
  #aspect = 1;

  constructor(rig: CameraRig) {
    this.#rig = rig;
  }

  apply({ shot, lens }: CameraView, { alpha, aspect }: ShotContext): Shot {
    const { aim, sceneNode, bounds, followedPlane } = this.#rig.element;
    const { x, y, z } = sceneNode.local.position;
    const anchor = [aim, x, y, z];
    if (this.#anchor.some((part, i) => part !== anchor[i])) this.reset();
    this.#anchor = anchor;
    this.#aspect = aspect;
    const within = bounds ? confine({ shot, lens }, aspect, followedPlane, bounds) : (focus: Vector): Vector => focus;
    const wanted = add(shot.focus, this.#shift);
    const held = within(wanted);
    // Forget a push against the bounds, so that the way back starts at once.
    if (distance(held, wanted) > ROUNDING) {
      this.#lastStep = subtract(held, within(subtract(wanted, this.#lastStep)));
      this.#shift = subtract(held, shot.focus);
    }
    const focus = addScaled(add(shot.focus, this.#shift), this.#lastStep, alpha - 1);
    return { ...shot, focus, position: add(focus, subtract(shot.position, shot.focus)) };
  }

  /** Takes a player's input for a step of so many game seconds. The view keeps its pace at any `time-scale`. */
  steer(player: number, gameSeconds: number): void {
    const { runtime } = this.#rig.element;
    const input = runtime.system(InputSystem);
    const seconds = gameSeconds / (runtime.stage.timeScale || 1);
    const look = input.state('look', player);
    // Where `move` drives a body, `look` pans.
    const [push, zoom] = runtime.system(Framing).subjects.size ? [look, 0] : [input.state('move', player), look.y];
    this.#lastStep = this.#along(push, PAN_RATE * seconds);
    this.#shift = add(this.#shift, this.#lastStep);
    if (zoom) this.#rig.zoomBy(1 / (1 + zoom * Math.min(0.5, ZOOM_RATE * seconds)));
  }

  /** Moves the view right and up for some seconds. */
  slide(push: Point, seconds: number): void {
    this.#shift = add(this.#shift, this.#along(push, PAN_RATE * seconds));
  }

  /** Brings the place that is under one point of the stage to another. */
  drag(from: Point, to: Point): void {
    const [before, after] = [this.#placeAt(from), this.#placeAt(to)];
    const { width, height } = this.#rig.element.runtime.system(View);
    const across = { x: ((from.x - to.x) * width) / height, y: to.y - from.y };
    this.#shift = add(this.#shift, before && after ? subtract(before, after) : this.#along(across, 1));
  }

  /** Multiplies the distance, and keeps the place under a point where it is. */
  zoomAt(point: Point, factor: number): void {
    const { runtime } = this.#rig.element;
    runtime.sync();
    const before = this.#placeAt(point);
    this.#rig.zoomBy(factor);
    runtime.sync();
    const after = this.#placeAt(point);
    if (before && after) this.#shift = add(this.#shift, subtract(before, after));
  }

  reset(): void {
    this.#shift = this.#lastStep = ZERO;
  }

  get #pane(): Pane | undefined {
    const { element } = this.#rig;
    return element.runtime.system(View).panes.find(({ camera }) => camera === element);
  }

  #placeAt(point: Point): Vector | null {
    const pane = this.#pane;
    if (!pane) return null;
    const { followedPlane, projection } = this.#rig.element;
    const flat = projection === 'orthographic';
    const { origin, direction } = rayThrough(pane, point);
    const place = followedPlane.crossing(origin, direction, flat);
    return place && (flat || distance(place, origin) < MAX_GRIP * pane.focus) ? place : null;
  }

  /** A move along the plane, to the right of the view and up it, in heights of the view. */
  #along({ x, y }: Point, factor: number): Vector {
    if (!x && !y) return ZERO;
    const { rotation, height } = this.#rig.unsmoothedShot(1, this.#aspect);
    const { normal } = this.#rig.element.followedPlane;
    const up = cross(normal, rotate(RIGHT, rotation));
    return scaled(addScaled(scaled(cross(up, normal), x), up, y), height * factor);
  }
}
