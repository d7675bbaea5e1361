import { ancestorOf } from '../../core/elements/tree.js';
import type { PointerEventType, PointerInput, PointerPlace, Ray } from '../../input/devices/pointer-input.js';
import { addScaled, dot, frozen, subtract, type Vector } from '../../math/vector.js';
import { SceneElement } from '../../scene/scene-element.js';
import type { PickHit } from './picking.js';

/** CSS pixels that a pointer may move between down and up and still click. */
export const CLICK_SLOP = { touch: 12, other: 6 };
/** Below this sine of the viewing angle, a plane is too edge-on to drag along. */
const EDGE_ON = 0.15;

/** What a pointer is over. */
export interface PointerHit {
  readonly ray: Ray;
  readonly hit: PickHit | null;
}

interface Press {
  readonly hit: PickHit;
  readonly init: PointerEventInit;
  /** The normal of the drag plane, which passes through `hit.point`. */
  readonly normal: Vector;
  point: Vector;
  strayed: boolean;
}

/** An element and its scene ancestors, innermost first. */
function chainOf(element: SceneElement | null | undefined): SceneElement[] {
  return element ? [element, ...chainOf(ancestorOf(element, SceneElement))] : [];
}

/** Converts the input of one mouse, pen or finger into events for scene elements. */
export class PointerTracker {
  /** The fields of the pointer's last DOM event. */
  init: PointerEventInit = {};
  /** True once a handler has claimed the drag, so that the camera ignores it. */
  claimed = false;
  readonly #queue: (input: PointerInput) => void;
  #hovered: { readonly chain: readonly SceneElement[]; place: PointerPlace } | null = null;
  #press: Press | null = null;

  constructor(queue: (input: PointerInput) => void) {
    this.#queue = queue;
  }

  /** The pressed element, until the pointer is released. */
  get held(): SceneElement | null {
    return this.#press?.hit.element ?? null;
  }

  /** The pressed element, once the pointer has moved too far to click. Picking ignores it. A plane is never dragged. */
  get dragged(): SceneElement | null {
    const press = this.#press;
    if (!press) return null;
    this.#checkStray();
    return press.strayed && !press.hit.element.asPlane ? press.hit.element : null;
  }

  /** The element that receives the pointer's events. */
  get target(): SceneElement | null {
    return this.#hovered?.chain[0] ?? null;
  }

  /**
   * Updates the hovered element. Null means that the pointer has left the canvas. A pressed element stays the target.
   */
  hover(pointerHit: PointerHit | null): void {
    const before = this.#hovered;
    const element = this.held ?? pointerHit?.hit?.element;
    const place = pointerHit && this.#placeOf(pointerHit);
    if (before && element === before.chain[0]) {
      before.place = place ?? before.place;
      return;
    }
    const chain = chainOf(element);
    if (before) {
      this.#send('pointerout', before.chain[0], { relatedTarget: element });
      for (const left of before.chain)
        if (!chain.includes(left)) this.#send('pointerleave', left, { relatedTarget: element });
    }
    this.#hovered = place && element ? { chain, place } : null;
    const from = { relatedTarget: before?.chain[0] };
    this.#send('pointerover', element, from);
    for (const entered of chain.toReversed())
      if (!before?.chain.includes(entered)) this.#send('pointerenter', entered, from);
  }

  down(pointerHit: PointerHit): void {
    this.hover(pointerHit);
    this.claimed = false;
    const { hit, ray } = pointerHit;
    if (!hit) return;
    const { normal } = hit.element.ownPlane;
    const edgeOn = !hit.element.asPlane && Math.abs(dot(normal, ray.direction)) < EDGE_ON;
    this.#press = { hit, init: this.init, normal: edgeOn ? ray.direction : normal, point: hit.point, strayed: false };
    this.#send('pointerdown', this.target);
  }

  move(pointerHit: PointerHit): void {
    this.#checkStray();
    this.hover(pointerHit);
    this.#send('pointermove', this.target);
  }

  up(pointerHit: PointerHit): void {
    this.#checkStray();
    this.hover(pointerHit);
    this.#send('pointerup', this.target);
    const press = this.#press;
    if (press && !press.strayed && press.init.button === 0) this.click({ ray: pointerHit.ray, hit: press.hit });
    this.#press = null;
    this.claimed = false;
  }

  click({ ray, hit }: PointerHit): void {
    if (!hit) return;
    const { element, point, normal } = hit;
    const place = { point, normal, at: element.ownPlane.pointOf(point), ray, over: element };
    this.#queue({ type: 'click', target: element, place, init: { ...this.init, detail: 1 } });
  }

  /** Ends the pointer without a click. */
  cancel(): void {
    this.#send('pointercancel', this.held);
    this.#press = null;
    this.claimed = false;
    this.hover(null);
  }

  #checkStray(): void {
    const press = this.#press;
    if (!press) return;
    const { clientX = 0, clientY = 0, pointerType } = this.init;
    const travel = Math.hypot(clientX - (press.init.clientX ?? 0), clientY - (press.init.clientY ?? 0));
    press.strayed ||= travel > CLICK_SLOP[pointerType === 'touch' ? 'touch' : 'other'];
  }

  #placeOf({ ray, hit }: PointerHit): PointerPlace | null {
    const press = this.#press;
    if (press) {
      const along = dot(subtract(press.hit.point, ray.origin), press.normal) / dot(ray.direction, press.normal);
      // Above the horizon the ray misses the plane, so keep the last point.
      if (along > 0 && Number.isFinite(along)) press.point = frozen(addScaled(ray.origin, ray.direction, along));
    }
    const on = press ? { ...press.hit, point: press.point } : hit;
    const over = hit?.element ?? null;
    return on && { point: on.point, normal: on.normal, at: on.element.ownPlane.pointOf(on.point), ray, over };
  }

  #send(type: PointerEventType, target: Element | null | undefined, extra?: PointerEventInit): void {
    const place = this.#hovered?.place;
    if (target && place) this.#queue({ type, target, place, init: { ...this.init, ...extra } });
  }
}
