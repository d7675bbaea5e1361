import { PerspectiveCamera, Vector3 } from 'three';
import type { Runtime } from '../../core/runtime/runtime.js';
import type { System } from '../../core/runtime/system.js';
import { pose } from '../../math/pose.js';
import { add, addScaled, distance, dot, normalized, subtract, type Point, type Vector } from '../../math/vector.js';
import { Picking } from '../../render/picking/picking.js';
import type { Pane } from '../../render/renderer/pane.js';
import { View, type ViewLayer } from '../../render/renderer/view.js';
import type { SceneNode } from '../../scene/transform/scene-node.js';
import { TransformSystem } from '../../scene/transform/transform-system.js';
import { pixelRatioOf } from '../overlay/resolution.js';
import type { WorldLabel } from './world-label.js';

/**
 * How far a label's anchor may be outside the view, as a fraction of half the stage, while the label may still show.
 */
const OVERHANG = 0.5;
/** A surface within this many metres of the anchor, such as the floor under it, does not occlude a label. */
const CLEARANCE = 0.05;

const drawn = pose();
const projected = new Vector3();

interface Pin {
  readonly element: WorldLabel;
  /** What was last written to its style. */
  transform: string;
  rank: number;
}

/** Positions each `<world-label>` over its anchor point on screen. */
export class Labels implements System, ViewLayer {
  static readonly id = 'labels';
  readonly canvas = null;
  readonly #runtime: Runtime;
  readonly #view: View;
  readonly #transforms: TransformSystem;
  readonly #pins = new Map<SceneNode, Pin>();
  #stale = false;

  constructor(runtime: Runtime) {
    this.#runtime = runtime;
    this.#view = runtime.system(View);
    this.#transforms = runtime.system(TransformSystem);
    this.#view.layers.add(this);
  }

  set(element: WorldLabel): void {
    if (!this.#pins.has(element.sceneNode)) this.#pins.set(element.sceneNode, { element, transform: '', rank: 0 });
    this.#stale = true;
  }

  delete(element: WorldLabel): void {
    this.#pins.delete(element.sceneNode);
    element.elementRecord.setState('shown', false);
  }

  sync(): void {
    this.#stale ||= this.#transforms.changed.some((node) => this.#pins.has(node));
  }

  /** A label may move while the picture stays as it is. */
  draw(): void {
    if (this.#stale && this.#view.onScreen && this.#view.width) this.paint();
  }

  paint(): void {
    this.#stale = false;
    // Read everything before writing anything, so that the browser recalculates styles only once.
    const places = [...this.#pins.values()].map((pin) => ({ pin, place: this.#placeOf(pin.element) }));
    const ratio = pixelRatioOf(this.#runtime.stage);
    places.sort((a, b) => (a.place?.away ?? Infinity) - (b.place?.away ?? Infinity) || 0);
    places.forEach(({ pin, place }, i) => {
      const { elementRecord, style } = pin.element;
      elementRecord.setState('shown', place !== null);
      if (!place) return;
      // Snap to device pixels to keep text sharp.
      const [x, y] = [place.x, place.y].map((value) => Math.round(value * ratio) / ratio);
      const transform = `translate(${x}px, ${y}px)`;
      if (transform !== pin.transform) style.transform = pin.transform = transform;
      // Nearer labels are in front, and all labels are under the rest of the HUD.
      if (pin.rank !== -1 - i) style.zIndex = String((pin.rank = -1 - i));
    });
  }

  /** A label's position on screen, or null if it is hidden. A split screen uses the first pane that has it in view. */
  #placeOf(element: WorldLabel): (Point & { away: number }) | null {
    const { sceneNode, offset, drawDistance } = element;
    if (!sceneNode.visible || sceneNode.covered) return null;
    const { panes, width, height } = this.#view;
    const point = add(sceneNode.drawn(this.#transforms.alpha, drawn).position, offset);
    const reach = panes.length > 1 ? 1 : 1 + OVERHANG;
    for (const pane of panes) {
      const { eye, viewport, firstPersonBody } = pane;
      const { x, y, z } = projected.copy(point).project(eye);
      const away = distance(point, eye.position);
      if (!(Math.abs(x) <= reach && Math.abs(y) <= reach && Math.abs(z) <= 1) || firstPersonBody?.contains(element))
        continue;
      if ((drawDistance && away > drawDistance) || (element.occlude && this.#isHidden(element, point, pane))) continue;
      return {
        x: (viewport.x + (viewport.width * (1 + x)) / 2) * width,
        y: (viewport.y + (viewport.height * (1 - y)) / 2) * height,
        away,
      };
    }
    return null;
  }

  #isHidden({ sceneNode }: WorldLabel, point: Vector, pane: Pane): boolean {
    const { eye } = pane;
    const toward = subtract(point, eye.position);
    const direction = normalized(eye instanceof PerspectiveCamera ? toward : eye.getWorldDirection(projected));
    const away = dot(toward, direction);
    const ray = { origin: addScaled(point, direction, -away), direction };
    const hit = this.#runtime.system(Picking).pick(pane, ray, sceneNode.parent?.element ?? null);
    return hit !== null && hit.distance < away - CLEARANCE;
  }
}
