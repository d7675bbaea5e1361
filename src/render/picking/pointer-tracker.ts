import { ancestorOf } from '../../core/elements/tree.js';
import type { PointerEventType, PointerInput, PointerPlace, Ray } from '../../input/devices/pointer-input.js';
import { addScaled, dot, frozen, subtract, type Vector } from '../../math/vector.js';
import { SceneElement } from '../../scene/scene-element.js';
import type { PickHit } from './picking.js';

/** CSS pixels that a pointer may move between down and up and still click. */
const CLICK_SLOP = { touch: 12, other: 6 };
/** Below this sine of the viewing angle, a plane is too edge-on to drag along. */
const EDGE_ON = 0.15;

/** What a pointer is over. */
export interface PointerHit {
  readonly ray: Ray;
  readonly hit: PickHit | null;
}

interface Grip {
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
  #grip: Grip | null = null;

  constructor(queue: (input: PointerInput) => void) {
    this.#queue = queue;
  }

  /** The pressed element, until the pointer is released. */
  get held(): SceneElement | null {
    return this.#grip?.hit.element ?? null;
  }

  /** The pressed element, once the pointer has moved too far to click. Picking ignores it. A plane is never dragged. */
  get dragged(): SceneElement | null {
    const grip = this.#grip;
    if (!grip) return null;
    this.#checkStray();
    return grip.strayed && !grip.hit.element.asPlane ? grip.hit.element : null;
  }

  /** The element that receives the pointer's events. */
  get target(): SceneElement | null {
    return this.#hovered?.chain[0] ?? null;
  }

  /**
   * Updates the hovered element. Null means that the pointer has left the canvas. A pressed element stays the target.
   */
  look(sighting: PointerHit | null): void {
    const before = this.#hovered;
    const element = this.held ?? sighting?.hit?.element;
    const place = sighting && this.#placeOf(sighting);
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

  down(sighting: PointerHit): void {
    this.look(sighting);
    this.claimed = false;
    const { hit, ray } = sighting;
    if (!hit) return;
    const { normal } = hit.element.ownPlane;
    const edgeOn = !hit.element.asPlane && Math.abs(dot(normal, ray.direction)) < EDGE_ON;
    this.#grip = { hit, init: this.init, normal: edgeOn ? ray.direction : normal, point: hit.point, strayed: false };
    this.#send('pointerdown', this.target);
  }

  move(sighting: PointerHit): void {
    this.#checkStray();
    this.look(sighting);
    this.#send('pointermove', this.target);
  }

  up(sighting: PointerHit): void {
    this.#checkStray();
    this.look(sighting);
    this.#send('pointerup', this.target);
    const grip = this.#grip;
    if (grip && !grip.strayed && grip.init.button === 0) this.click({ ray: sighting.ray, hit: grip.hit });
    this.#grip = null;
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
    this.#grip = null;
    this.claimed = false;
    this.look(null);
  }

  #checkStray(): void {
    const grip = this.#grip;
    if (!grip) return;
    const { clientX = 0, clientY = 0, pointerType } = this.init;
    const way = Math.hypot(clientX - (grip.init.clientX ?? 0), clientY - (grip.init.clientY ?? 0));
    grip.strayed ||= way > CLICK_SLOP[pointerType === 'touch' ? 'touch' : 'other'];
  }

  #placeOf({ ray, hit }: PointerHit): PointerPlace | null {
    const grip = this.#grip;
    if (grip) {
      const along = dot(subtract(grip.hit.point, ray.origin), grip.normal) / dot(ray.direction, grip.normal);
      // Above the horizon the ray misses the plane, so keep the last point.
      if (along > 0 && Number.isFinite(along)) grip.point = frozen(addScaled(ray.origin, ray.direction, along));
    }
    const on = grip ? { ...grip.hit, point: grip.point } : hit;
    const over = hit?.element ?? null;
    return on && { point: on.point, normal: on.normal, at: on.element.ownPlane.pointOf(on.point), ray, over };
  }

  #send(type: PointerEventType, target: Element | null | undefined, extra?: PointerEventInit): void {
    const place = this.#hovered?.place;
    if (target && place) this.#queue({ type, target, place, init: { ...this.init, ...extra } });
  }
}
